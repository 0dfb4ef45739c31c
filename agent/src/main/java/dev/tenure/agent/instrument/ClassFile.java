package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;

/** ASM's reader of a class file, and the look-ups that make no strings: every class that the JVM loads comes by. */
final class ClassFile extends ClassReader {
    // The tags of constants.
    static final byte TEXT = 1;
    static final byte CLASS = 7;
    static final byte METHOD_REFERENCE = 10;
    static final byte NAME_AND_TYPE = 12;
    private static final byte METHOD_HANDLE = 15;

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

    /** The offset of each method. */
    int[] methods() {
        int fields = header + 8 + 2 * readUnsignedShort(header + 6);
        int at = fields + 2;
        for (int left = readUnsignedShort(fields); left > 0; left--) {
            at = endOfMember(at);
        }
        int[] methods = new int[readUnsignedShort(at)];
        for (int i = 0; i < methods.length; i++) {
            methods[i] = i == 0 ? at + 2 : endOfMember(methods[i - 1]);
        }
        return methods;
    }

    /** The name and descriptor of the method at this offset. */
    String signature(int method) {
        return text(method + 2) + text(method + 4);
    }

    /** The offset after the field or method at this one. */
    private int endOfMember(int member) {
        int at = member + 8;
        for (int left = readUnsignedShort(member + 6); left > 0; left--) {
            at += 6 + readInt(at + 2);
        }
        return at;
    }

    /** The offset of the attribute with this name, of the field or method at this offset; -1 if it has none. */
    int attribute(int member, String name) {
        int at = member + 8;
        for (int left = readUnsignedShort(member + 6); left > 0; left--) {
            if (textIs(at, name)) {
                return at;
            }
            at += 6 + readInt(at + 2);
        }
        return -1;
    }

    boolean hasConstructorReference() {
        for (int index = 1; index < getItemCount(); index++) {
            // The index after a long or a double has no constant.
            int item = getItem(index);
            if (item > 0 && bytes[item - 1] == METHOD_HANDLE && bytes[item] == Opcodes.H_NEWINVOKESPECIAL) {
                return true;
            }
        }
        return false;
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
