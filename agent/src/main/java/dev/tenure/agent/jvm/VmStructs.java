package dev.tenure.agent.jvm;

import java.util.HashMap;
import java.util.Map;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/**
 * The tables in which HotSpot describes its own data structures to debuggers. Nothing is guessed: what they do not
 * list is a {@link NoSuchFieldException}.
 */
final class VmStructs {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** By {@code Type::name}: a field's offset, a static field's address, or a constant. */
    private final Map<String, Long> entries = new HashMap<>();

    /** Reads the entries of the types whose names have one of these words. */
    VmStructs(String... words) throws NoSuchFieldException {
        long typeName = exported("gHotSpotVMStructEntryTypeNameOffset");
        long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
        long isStatic = exported("gHotSpotVMStructEntryIsStaticOffset");
        long address = exported("gHotSpotVMStructEntryAddressOffset");
        long offset = exported("gHotSpotVMStructEntryOffsetOffset");
        long stride = exported("gHotSpotVMStructEntryArrayStride");
        for (long at = exported("gHotSpotVMStructs"); UNSAFE.getAddress(at + typeName) != 0; at += stride) {
            String type = text(at + typeName);
            if (hasAny(type, words)) {
                long value = UNSAFE.getInt(at + isStatic) != 0 ? address : offset;
                entries.put(type + "::" + text(at + fieldName), UNSAFE.getLong(at + value));
            }
        }
        long name = exported("gHotSpotVMIntConstantEntryNameOffset");
        long value = exported("gHotSpotVMIntConstantEntryValueOffset");
        stride = exported("gHotSpotVMIntConstantEntryArrayStride");
        for (long at = exported("gHotSpotVMIntConstants"); UNSAFE.getAddress(at + name) != 0; at += stride) {
            entries.put(text(at + name), (long) UNSAFE.getInt(at + value));
        }
    }

    /** The first of these spellings that this JVM has. */
    long get(String... spellings) throws NoSuchFieldException {
        for (String spelling : spellings) {
            Long entry = entries.get(spelling);
            if (entry != null) {
                return entry;
            }
        }
        throw new NoSuchFieldException(spellings[0]);
    }

    private static long exported(String symbol) throws NoSuchFieldException {
        // Found through the management library, which links to the JVM.
        long address = BootLoader.getNativeLibraries().find(symbol);
        if (address == 0 || UNSAFE.addressSize() != Long.BYTES) {
            throw new NoSuchFieldException(symbol);
        }
        return UNSAFE.getLong(address);
    }

    private static boolean hasAny(String type, String[] words) {
        for (String word : words) {
            if (type.contains(word)) {
                return true;
            }
        }
        return false;
    }

    private static String text(long pointer) {
        StringBuilder text = new StringBuilder(48);
        for (long at = UNSAFE.getAddress(pointer); UNSAFE.getByte(at) != 0; at++) {
            text.append((char) UNSAFE.getByte(at));
        }
        return text.toString();
    }
}
