package dev.tenure.agent.gc;

import dev.tenure.agent.jvmti.TenureNative;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/**
 * The tables in which HotSpot describes its own data structures to debuggers. Nothing is guessed: what they do not
 * list is a {@link NoSuchFieldException}.
 */
public final class VmStructs {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** By {@code Type::name}: a field's offset, a static field's address, or a constant. */
    private final Map<String, Long> entries = new HashMap<>();

    /** Reads the entries of the types whose names begin with one of these words, which have four letters or more. */
    public VmStructs(String... words) throws NoSuchFieldException {
        // There are thousands of entries, and this code runs interpreted, so most are passed over by one comparison.
        int[] starts = new int[words.length];
        for (int i = 0; i < words.length; i++) {
            starts[i] = ByteBuffer.wrap(words[i].getBytes(StandardCharsets.US_ASCII))
                    .order(ByteOrder.nativeOrder())
                    .getInt();
        }
        long typeName = exported("gHotSpotVMStructEntryTypeNameOffset");
        long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
        long isStatic = exported("gHotSpotVMStructEntryIsStaticOffset");
        long address = exported("gHotSpotVMStructEntryAddressOffset");
        long offset = exported("gHotSpotVMStructEntryOffsetOffset");
        long stride = exported("gHotSpotVMStructEntryArrayStride");
        for (long at = exported("gHotSpotVMStructs"); UNSAFE.getLong(null, at + typeName) != 0; at += stride) {
            if (startsWithAny(at + typeName, starts)) {
                long value = UNSAFE.getInt(at + isStatic) != 0 ? address : offset;
                entries.put(text(at + typeName) + "::" + text(at + fieldName), UNSAFE.getLong(at + value));
            }
        }
        long name = exported("gHotSpotVMIntConstantEntryNameOffset");
        long value = exported("gHotSpotVMIntConstantEntryValueOffset");
        stride = exported("gHotSpotVMIntConstantEntryArrayStride");
        for (long at = exported("gHotSpotVMIntConstants"); UNSAFE.getLong(null, at + name) != 0; at += stride) {
            if (startsWithAny(at + name, starts)) {
                entries.put(text(at + name), (long) UNSAFE.getInt(at + value));
            }
        }
    }

    /** The first of these spellings that this JVM has. */
    public long get(String... spellings) throws NoSuchFieldException {
        for (String spelling : spellings) {
            Long entry = entries.get(spelling);
            if (entry != null) {
                return entry;
            }
        }
        throw new NoSuchFieldException(spellings[0]);
    }

    private static long exported(String symbol) throws NoSuchFieldException {
        // Found through the management library, which links to the JVM. Windows does not search a library's links.
        TenureNative natives = TenureNative.loaded;
        long address = File.separatorChar == '\\' && natives != null
                ? natives.symbol("jvm.dll", symbol)
                : BootLoader.getNativeLibraries().find(symbol);
        if (address == 0 || UNSAFE.addressSize() != Long.BYTES) {
            throw new NoSuchFieldException(symbol);
        }
        return UNSAFE.getLong(address);
    }

    private static boolean startsWithAny(long pointer, int[] starts) {
        int first = UNSAFE.getInt(null, UNSAFE.getLong(null, pointer));
        for (int start : starts) {
            if (first == start) {
                return true;
            }
        }
        return false;
    }

    private static String text(long pointer) {
        StringBuilder text = new StringBuilder(48);
        byte letter;
        for (long at = UNSAFE.getLong(null, pointer); (letter = UNSAFE.getByte(null, at)) != 0; at++) {
            text.append((char) letter);
        }
        return text.toString();
    }
}
