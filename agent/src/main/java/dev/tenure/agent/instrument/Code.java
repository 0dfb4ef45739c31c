package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.Opcodes;

/** One method's instructions. Offsets count from the first. */
final class Code implements Opcodes {
    // The forms that ASM hides behind their plain ones.
    private static final int LDC_W = 19;
    static final int LDC2_W = 20;
    private static final int ILOAD_0 = 26;
    static final int ALOAD_0 = 42;
    private static final int ISTORE_0 = 59;
    private static final int WIDE = 196;
    private static final int GOTO_W = 200;
    private static final int JSR_W = 201;

    /** By opcode; 0 where it varies. */
    private static final byte[] LENGTHS = lengths();

    final ClassFile file;

    /** Where the first instruction is in the file. */
    final int start;

    final int length;

    /** For the Code attribute at this offset. */
    Code(ClassFile file, int attribute) {
        this.file = file;
        length = file.readInt(attribute + 10);
        start = attribute + 14;
    }

    int rawOpcode(int offset) {
        return file.bytes[start + offset] & 0xff;
    }

    /** With the short and wide forms of an instruction taken for the plain one. */
    int opcode(int offset) {
        int opcode = rawOpcode(offset);
        if (opcode >= ILOAD_0 && opcode < IALOAD) {
            return ILOAD + (opcode - ILOAD_0) / 4;
        }
        if (opcode >= ISTORE_0 && opcode < IASTORE) {
            return ISTORE + (opcode - ISTORE_0) / 4;
        }
        return switch (opcode) {
            case LDC_W -> LDC;
            case WIDE -> rawOpcode(offset + 1);
            case GOTO_W -> GOTO;
            case JSR_W -> JSR;
            default -> opcode;
        };
    }

    /** The offset of the next instruction. */
    int next(int offset) {
        int opcode = rawOpcode(offset);
        if (LENGTHS[opcode] > 0) {
            return offset + LENGTHS[opcode];
        }
        int table = table(offset);
        return switch (opcode) {
            case WIDE -> offset + (rawOpcode(offset + 1) == IINC ? 6 : 4);
            case TABLESWITCH -> table + 12 + 4 * count(1L + integer(table + 8) - integer(table + 4));
            case LOOKUPSWITCH -> table + 8 + 8 * count(integer(table + 4));
            default -> throw new IllegalArgumentException("unknown opcode " + opcode);
        };
    }

    /** How many places an instruction may jump to. */
    int jumps(int offset) {
        int opcode = rawOpcode(offset);
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            return 1
                    + (next(offset) - table(offset) - (opcode == TABLESWITCH ? 12 : 8))
                            / (opcode == TABLESWITCH ? 4 : 8);
        }
        return (opcode >= IFEQ && opcode <= JSR) || opcode >= IFNULL ? 1 : 0;
    }

    /** The offset of the distance of one of them. */
    int jumpOperand(int offset, int jump) {
        return switch (rawOpcode(offset)) {
            case TABLESWITCH -> table(offset) + (jump == 0 ? 0 : 8 + 4 * jump);
            case LOOKUPSWITCH -> table(offset) + (jump == 0 ? 0 : 4 + 8 * jump);
            default -> offset + 1;
        };
    }

    /** Whether its distances take two bytes, and not four. */
    boolean jumpsShort(int offset) {
        return LENGTHS[rawOpcode(offset)] == 3;
    }

    int target(int offset, int jump) {
        int operand = jumpOperand(offset, jump);
        return offset + (jumpsShort(offset) ? file.readShort(start + operand) : integer(operand));
    }

    /** The constant that an instruction names. */
    int constant(int offset) {
        return file.constant(start + offset + 1);
    }

    private int integer(int offset) {
        return file.readInt(start + offset);
    }

    private int count(long cases) {
        if (cases < 0 || cases > length) {
            throw new IllegalArgumentException("a switch runs past its method");
        }
        return (int) cases;
    }

    /** Where a switch's operands begin. */
    private static int table(int offset) {
        return (offset + 4) & -4;
    }

    private static byte[] lengths() {
        byte[] lengths = new byte[256];
        for (int opcode = NOP; opcode <= JSR_W; opcode++) {
            boolean jump = opcode >= IFEQ && opcode <= JSR;
            lengths[opcode] = (byte)
                    switch (opcode) {
                        case TABLESWITCH, LOOKUPSWITCH, WIDE -> 0;
                        case BIPUSH,
                                LDC,
                                ILOAD,
                                LLOAD,
                                FLOAD,
                                DLOAD,
                                ALOAD,
                                ISTORE,
                                LSTORE,
                                FSTORE,
                                DSTORE,
                                ASTORE,
                                RET,
                                NEWARRAY -> 2;
                        case SIPUSH,
                                LDC_W,
                                LDC2_W,
                                IINC,
                                GETSTATIC,
                                PUTSTATIC,
                                GETFIELD,
                                PUTFIELD,
                                INVOKEVIRTUAL,
                                INVOKESPECIAL,
                                INVOKESTATIC,
                                NEW,
                                ANEWARRAY,
                                CHECKCAST,
                                INSTANCEOF,
                                IFNULL,
                                IFNONNULL -> 3;
                        case MULTIANEWARRAY -> 4;
                        case INVOKEINTERFACE, INVOKEDYNAMIC, GOTO_W, JSR_W -> 5;
                        default -> jump ? 3 : 1;
                    };
        }
        return lengths;
    }
}
