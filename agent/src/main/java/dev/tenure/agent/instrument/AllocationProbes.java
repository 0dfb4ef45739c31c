package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Puts a probe after each allocation in one method. */
final class AllocationProbes extends NewObjectTracking {
    private final boolean arraysAtReturn;
    private @Nullable Probe dueAtReturn;

    /** @param arraysAtReturn for a method that runs straight from each new array to returning it */
    AllocationProbes(MethodVisitor code, boolean arraysAtReturn) {
        super(code);
        this.arraysAtReturn = arraysAtReturn;
    }

    @Override
    void constructed(String type) {
        if (!Allocators.isBuilder(type)) {
            Probe.INSTANCE.onTop(mv);
        }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        super.visitIntInsn(opcode, operand);
        if (opcode == Opcodes.NEWARRAY && arraysAtReturn) {
            dueAtReturn = Probe.primitives(operand);
        } else if (opcode == Opcodes.NEWARRAY) {
            Probe.primitives(operand).onTop(mv);
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.ARETURN && dueAtReturn != null) {
            dueAtReturn.onTop(mv);
            dueAtReturn = null;
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        super.visitTypeInsn(opcode, type);
        if (opcode == Opcodes.ANEWARRAY) {
            Probe.REFERENCES.onTop(mv);
        }
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        super.visitMultiANewArrayInsn(descriptor, dimensions);
        Probe.NESTED.onTop(mv);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        Probe probe = Allocators.afterCall(opcode, owner, name, descriptor);
        if (probe != null) {
            mv.visitInsn(Opcodes.DUP);
            if (owner.charAt(0) == '[') {
                // An array's clone is declared to return an Object.
                mv.visitTypeInsn(
                        Opcodes.CHECKCAST,
                        probe.descriptor().substring(1, probe.descriptor().indexOf(')')));
            }
            probe.call(mv);
        }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 1, maxLocals);
    }
}
