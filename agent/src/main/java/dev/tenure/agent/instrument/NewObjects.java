package dev.tenure.agent.instrument;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Follows unconstructed objects over the operand stack, to tell when a constructor leaves a copy of its object on
 * top. Not every compiler emits {@code new; dup}, and a probe with nothing under it would fail verification. Only the
 * slots from the lowest such object up are kept. Where the stack is unknown it is taken as empty, which can only lose
 * a probe.
 */
final class NewObjects implements Opcodes {
    private static final int OTHER = 0;
    private static final int[] EMPTY = {};

    private final Code code;

    /** For each slot: one more than the offset of the {@code new} whose object it holds, or {@link #OTHER}. */
    private int[] stack = EMPTY;

    private int depth;

    /** The stack at forward jumps, by target. */
    private @Nullable Map<Integer, int[]> atJumps;

    NewObjects(Code code) {
        this.code = code;
    }

    /** Takes each instruction in turn. Returns whether it constructs an object that is then on top of the stack. */
    boolean step(int offset) {
        int[] atJump = atJumps == null ? null : atJumps.remove(offset);
        if (atJump != null) {
            depth = atJump.length;
            System.arraycopy(atJump, 0, stack, 0, depth);
        }
        if (code.rawOpcode(offset) == NEW) {
            push(offset + 1);
        } else if (depth > 0) {
            return execute(offset, code.opcode(offset));
        }
        return false;
    }

    private boolean execute(int offset, int opcode) {
        switch (opcode) {
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC -> {
                return invoke(opcode, code.constant(offset));
            }
            case DUP, DUP_X1, DUP_X2 -> duplicate(1, opcode - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> duplicate(2, opcode - DUP2);
            case SWAP -> {
                duplicate(1, 1);
                move(-1);
            }
            case GETSTATIC, GETFIELD ->
                move(code.file.resultSlots(code.constant(offset)) - (opcode == GETFIELD ? 1 : 0));
            case PUTSTATIC, PUTFIELD ->
                move(-code.file.resultSlots(code.constant(offset)) - (opcode == PUTFIELD ? 1 : 0));
            case MULTIANEWARRAY -> move(1 - code.rawOpcode(offset + 3));
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN, ATHROW, JSR, RET -> depth = 0;
            default -> {
                move(growth(opcode));
                jump(offset, opcode);
            }
        }
        return false;
    }

    private boolean invoke(int opcode, int method) {
        int arguments = code.file.argumentSlots(method);
        boolean hasReceiver = opcode != INVOKESTATIC && opcode != INVOKEDYNAMIC;
        // Nothing but its constructor may be called on an unconstructed object.
        int constructed = hasReceiver ? peek(arguments) : OTHER;
        move(-arguments - (hasReceiver ? 1 : 0));
        boolean copyOnTop = constructed != OTHER && peek(0) == constructed;
        boolean anyLeft = false;
        for (int slot = 0; slot < depth; slot++) {
            stack[slot] = stack[slot] == constructed ? OTHER : stack[slot];
            anyLeft |= stack[slot] != OTHER;
        }
        move(anyLeft ? code.file.resultSlots(method) : -depth);
        return copyOnTop;
    }

    private void jump(int offset, int opcode) {
        for (int jump = code.jumps(offset) - 1; jump >= 0; jump--) {
            atJumps = atJumps == null ? new HashMap<>() : atJumps;
            atJumps.put(code.target(offset, jump), Arrays.copyOf(stack, depth));
        }
        if (opcode == GOTO || opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            depth = 0;
        }
    }

    /** The net effect on the stack of the instructions that cannot copy an unconstructed object. */
    private static int growth(int opcode) {
        return switch (opcode) {
            case LCONST_0, LCONST_1, DCONST_0, DCONST_1, Code.LDC2_W, LLOAD, DLOAD -> 2;
            case ACONST_NULL,
                    ICONST_M1,
                    ICONST_0,
                    ICONST_1,
                    ICONST_2,
                    ICONST_3,
                    ICONST_4,
                    ICONST_5,
                    FCONST_0,
                    FCONST_1,
                    FCONST_2,
                    BIPUSH,
                    SIPUSH,
                    LDC,
                    ILOAD,
                    FLOAD,
                    ALOAD,
                    I2L,
                    I2D,
                    F2L,
                    F2D -> 1;
            case NOP,
                    LALOAD,
                    DALOAD,
                    INEG,
                    LNEG,
                    FNEG,
                    DNEG,
                    IINC,
                    I2F,
                    L2D,
                    F2I,
                    D2L,
                    I2B,
                    I2C,
                    I2S,
                    GOTO,
                    NEWARRAY,
                    ANEWARRAY,
                    ARRAYLENGTH,
                    CHECKCAST,
                    INSTANCEOF -> 0;
            case LSTORE,
                    DSTORE,
                    POP2,
                    LADD,
                    DADD,
                    LSUB,
                    DSUB,
                    LMUL,
                    DMUL,
                    LDIV,
                    DDIV,
                    LREM,
                    DREM,
                    LAND,
                    LOR,
                    LXOR,
                    IF_ICMPEQ,
                    IF_ICMPNE,
                    IF_ICMPLT,
                    IF_ICMPGE,
                    IF_ICMPGT,
                    IF_ICMPLE,
                    IF_ACMPEQ,
                    IF_ACMPNE -> -2;
            case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE, LCMP, DCMPL, DCMPG -> -3;
            case LASTORE, DASTORE -> -4;
            default -> -1;
        };
    }

    private int peek(int below) {
        return below < depth ? stack[depth - 1 - below] : OTHER;
    }

    /** Copies the top slots to below as many others. */
    private void duplicate(int slots, int others) {
        int[] top = {peek(0), peek(1), peek(2), peek(3)};
        move(-slots - others);
        for (int i = slots - 1; i >= 0; i--) {
            push(top[i]);
        }
        for (int i = slots + others - 1; i >= 0; i--) {
            push(top[i]);
        }
    }

    private void move(int slots) {
        for (int i = 0; i < slots; i++) {
            push(OTHER);
        }
        depth = Math.max(0, depth + Math.min(0, slots));
    }

    private void push(int slot) {
        stack = depth < stack.length ? stack : Arrays.copyOf(stack, 2 * depth + 8);
        stack[depth++] = slot;
    }
}
