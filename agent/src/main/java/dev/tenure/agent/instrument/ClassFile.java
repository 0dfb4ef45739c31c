package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.ClassReader;

/** ASM's reader of a class file, and the look-ups that make no strings: every class that the JVM loads comes by. */
final class ClassFile extends ClassReader {
    // The tags of constants.
    static final byte TEXT = 1;
    static final byte CLASS = 7;
    static final byte METHOD_REFERENCE = 10;
    static final byte NAME_AND_TYPE = 12;

    final byte[] bytes;
    private final char[] buffer;

    ClassFile(byte[] bytes) {
        super(bytes);
        this.bytes = bytes;
        buffer = new char[getMaxStringLength()];
    }

    /** The text whose index is at this offset. */
    String text(int offset) {
        return readUTF8(offset, buffer);
    }

    /** Whether the text whose index is at this offset equals one of ASCII. */
    boolean textIs(int offset, String ascii) {
        int text = constant(offset);
        if (readUnsignedShort(text) != ascii.length()) {
            return false;
        }
        for (int i = 0; i < ascii.length(); i++) {
            if (bytes[text + 2 + i] != ascii.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The offset of the constant whose index is at this offset. */
    int constant(int offset) {
        return getItem(readUnsignedShort(offset));
    }

    // A reference is the offset of a constant for a field, a method or a dynamic call.

    boolean isClassMethod(int reference) {
        return bytes[reference - 1] == METHOD_REFERENCE;
    }

    String owner(int reference) {
        return readClass(reference, buffer);
    }

    /** Where the index of its name is. That of its descriptor follows. */
    int name(int reference) {
        return constant(reference + 2);
    }

    /** The stack slots that a method's arguments take, its receiver aside. */
    int argumentSlots(int reference) {
        int slots = 0;
        for (int at = constant(name(reference) + 2) + 3; bytes[at] != ')'; at++) {
            slots += slots(bytes[at]);
            while (bytes[at] == '[') {
                at++;
            }
            for (boolean named = bytes[at] == 'L'; named && bytes[at] != ';'; ) {
                at++;
            }
        }
        return slots;
    }

    /** The stack slots that a field's value or a method's result takes. */
    int resultSlots(int reference) {
        int descriptor = constant(name(reference) + 2);
        int last = descriptor + 1 + readUnsignedShort(descriptor);
        return bytes[last - 1] == '[' && last > descriptor + 2 ? 1 : slots(bytes[last]);
    }

    private static int slots(byte type) {
        return type == 'V' ? 0 : type == 'J' || type == 'D' ? 2 : 1;
    }
}
