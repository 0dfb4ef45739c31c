package dev.tenure.agent.instrument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ConstantDynamic;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Follows unconstructed objects over the operand stack, to tell when a constructor leaves a copy of its object on
 * top. Compilers other than javac do not always emit {@code new; dup}, and a probe with nothing under it would fail
 * verification. Where the stack is unknown it is taken as empty, which can only lose a probe.
 */
abstract class NewObjectTracking extends MethodVisitor implements Opcodes {
    /** For each slot: null, or what identifies the unconstructed object in it. */
    private List<@Nullable Object> stack = new ArrayList<>();

    /** The stack at forward jumps, for classes without stack map frames. */
    private final Map<Label, List<@Nullable Object>> atJumps = new HashMap<>();

    NewObjectTracking(MethodVisitor code) {
        super(ASM9, code);
    }

    /** Called after a constructor, when its object is on top of the stack. */
    abstract void constructed(String type);

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        int sizes = Type.getArgumentsAndReturnSizes(descriptor);
        int arguments = (sizes >> 2) - (opcode == INVOKESTATIC ? 1 : 0);
        Object receiver = name.equals("<init>") ? peek(arguments - 1) : null;
        move((sizes & 3) - arguments);
        if (receiver != null) {
            boolean copyOnTop = receiver.equals(peek(0));
            Collections.replaceAll(stack, receiver, null);
            if (copyOnTop) {
                constructed(owner);
            }
        }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        super.visitTypeInsn(opcode, type);
        if (opcode == NEW) {
            stack.add(new Object());
        }
    }

    @Override
    public void visitInsn(int opcode) {
        super.visitInsn(opcode);
        switch (opcode) {
            case DUP, DUP_X1, DUP_X2 -> duplicate(1, opcode - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> duplicate(2, opcode - DUP2);
            case SWAP -> {
                duplicate(1, 1);
                move(-1);
            }
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN, ATHROW -> stack.clear();
            default -> move(growth(opcode));
        }
    }

    /** The net effect on the stack of an instruction without operands. */
    private static int growth(int opcode) {
        return switch (opcode) {
            case LCONST_0, LCONST_1, DCONST_0, DCONST_1 -> 2;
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
                    I2L,
                    I2D,
                    F2L,
                    F2D -> 1;
            case NOP, LALOAD, DALOAD, INEG, LNEG, FNEG, DNEG, I2F, L2D, F2I, D2L, I2B, I2C, I2S, ARRAYLENGTH -> 0;
            case POP2, LADD, DADD, LSUB, DSUB, LMUL, DMUL, LDIV, DDIV, LREM, DREM, LAND, LOR, LXOR -> -2;
            case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE, LCMP, DCMPL, DCMPG -> -3;
            case LASTORE, DASTORE -> -4;
            default -> -1;
        };
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        super.visitIntInsn(opcode, operand);
        move(opcode == NEWARRAY ? 0 : 1);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        super.visitVarInsn(opcode, slot);
        switch (opcode) {
            case LLOAD, DLOAD -> move(2);
            case ILOAD, FLOAD, ALOAD -> move(1);
            case ISTORE, FSTORE, ASTORE -> move(-1);
            case LSTORE, DSTORE -> move(-2);
            default -> stack.clear();
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        super.visitFieldInsn(opcode, owner, name, descriptor);
        int size = descriptor.equals("J") || descriptor.equals("D") ? 2 : 1;
        move((opcode == GETSTATIC || opcode == GETFIELD ? size : -size) - (opcode >= GETFIELD ? 1 : 0));
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        int sizes = Type.getArgumentsAndReturnSizes(descriptor);
        move((sizes & 3) - (sizes >> 2) + 1);
    }

    @Override
    public void visitLdcInsn(Object value) {
        super.visitLdcInsn(value);
        boolean wide = value instanceof Long || value instanceof Double;
        move(value instanceof ConstantDynamic dynamic ? dynamic.getSize() : wide ? 2 : 1);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        super.visitMultiANewArrayInsn(descriptor, dimensions);
        move(1 - dimensions);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        super.visitJumpInsn(opcode, target);
        if (opcode == JSR) {
            stack.clear();
        } else if (opcode == GOTO) {
            jumpAway(target);
        } else {
            move(opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE ? -2 : -1);
            mayJump(target);
        }
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
        super.visitTableSwitchInsn(min, max, otherwise, cases);
        move(-1);
        jumpAway(otherwise, cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
        super.visitLookupSwitchInsn(otherwise, keys, cases);
        move(-1);
        jumpAway(otherwise, cases);
    }

    @Override
    public void visitLabel(Label label) {
        super.visitLabel(label);
        List<@Nullable Object> atJump = atJumps.isEmpty() ? null : atJumps.remove(label);
        if (atJump != null) {
            stack = atJump;
        }
    }

    @Override
    public void visitFrame(int kind, int localCount, Object[] locals, int stackCount, Object[] types) {
        super.visitFrame(kind, localCount, locals, stackCount, types);
        stack.clear();
        for (int i = 0; i < stackCount; i++) {
            if (types[i] instanceof Label allocation) {
                stack.add(allocation);
            } else {
                move(LONG.equals(types[i]) || DOUBLE.equals(types[i]) ? 2 : 1);
            }
        }
    }

    private void mayJump(Label target) {
        if (!stack.isEmpty()) {
            atJumps.put(target, new ArrayList<>(stack));
        }
    }

    private void jumpAway(Label target, Label... others) {
        mayJump(target);
        for (Label other : others) {
            mayJump(other);
        }
        stack.clear();
    }

    private @Nullable Object peek(int depth) {
        return depth < stack.size() ? stack.get(stack.size() - 1 - depth) : null;
    }

    /** Copies the top slots to below as many others. */
    private void duplicate(int slots, int others) {
        while (stack.size() < slots + others) {
            stack.add(0, null);
        }
        int below = stack.size() - slots - others;
        for (int i = 0; i < slots; i++) {
            stack.add(below, peek(i));
        }
    }

    private void move(int slots) {
        for (int i = 0; i < slots; i++) {
            stack.add(null);
        }
        for (int i = slots; i < 0 && !stack.isEmpty(); i++) {
            stack.remove(stack.size() - 1);
        }
    }
}
