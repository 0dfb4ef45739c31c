package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Finds the methods of a class that may allocate, from its raw bytes: most have no allocation, and are then copied
 * without being parsed. It does not tell opcodes from operands, so it may count a site too many, but never too few.
 */
final class CodeScan {
    private static final int CLASS_TAG = 7;
    private static final int METHOD_TAG = 10;

    private final ClassReader reader;
    private final byte[] bytes;
    private final char[] buffer;
    private final int[] codeBytes;
    private final int[] sites;

    CodeScan(ClassReader reader, byte[] bytes) {
        this.reader = reader;
        this.bytes = bytes;
        buffer = new char[reader.getMaxStringLength()];
        int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        int fields = reader.readUnsignedShort(at);
        at += 2;
        for (int i = 0; i < fields; i++) {
            at = member(at, -1);
        }
        codeBytes = new int[reader.readUnsignedShort(at)];
        sites = new int[codeBytes.length];
        at += 2;
        for (int method = 0; method < codeBytes.length; method++) {
            at = member(at, method);
        }
    }

    boolean mayAllocate() {
        for (int count : sites) {
            if (count > 0) {
                return true;
            }
        }
        return false;
    }

    /** The most probes that the method at this index will get. */
    int sites(int method) {
        return sites[method];
    }

    int codeBytes(int method) {
        return codeBytes[method];
    }

    /** Scans a method, or a field if the index is negative, and returns the offset after it. */
    private int member(int start, int method) {
        int at = start + 8;
        for (int attributes = reader.readUnsignedShort(start + 6); attributes > 0; attributes--) {
            if (method >= 0 && reader.readUTF8(at, buffer).equals("Code")) {
                codeBytes[method] = reader.readInt(at + 10);
                sites[method] = countSites(at + 14, at + 14 + codeBytes[method]);
            }
            at += 6 + reader.readInt(at + 2);
        }
        return at;
    }

    private int countSites(int from, int to) {
        int count = 0;
        for (int at = from; at < to - 2; at++) {
            int opcode = bytes[at] & 0xff;
            if (opcode >= Opcodes.INVOKEVIRTUAL && isSite(opcode, at + 1)) {
                count++;
            }
        }
        return count;
    }

    private boolean isSite(int opcode, int operand) {
        return switch (opcode) {
            case Opcodes.NEW, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> constant(operand, CLASS_TAG) > 0;
            case Opcodes.NEWARRAY -> bytes[operand] >= Opcodes.T_BOOLEAN && bytes[operand] <= Opcodes.T_LONG;
            case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL, Opcodes.INVOKESTATIC ->
                callsAllocator(opcode, constant(operand, METHOD_TAG));
            default -> false;
        };
    }

    private boolean callsAllocator(int opcode, int method) {
        if (method == 0) {
            return false;
        }
        int nameAndType = reader.getItem(reader.readUnsignedShort(method + 2));
        String name = reader.readUTF8(nameAndType, buffer);
        return Allocators.NAMES.contains(name)
                && Allocators.afterCall(
                                opcode,
                                reader.readClass(method, buffer),
                                name,
                                reader.readUTF8(nameAndType + 2, buffer))
                        != null;
    }

    /** The offset of the constant that the operand names, or 0 if there is none with this tag. */
    private int constant(int operand, int tag) {
        int index = reader.readUnsignedShort(operand);
        int offset = index < reader.getItemCount() ? reader.getItem(index) : 0;
        return offset > 0 && bytes[offset - 1] == tag ? offset : 0;
    }
}
