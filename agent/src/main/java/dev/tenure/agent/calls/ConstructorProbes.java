package dev.tenure.agent.calls;

import dev.tenure.agent.probe.TenureCall;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Watches a constructor. No handler may cover its call of {@code super(...)}, and an exception that went unseen would
 * leave its depth wrong for good. So the call is counted on entry, and is timed from after {@code super(...)}.
 */
final class ConstructorProbes extends MethodVisitor {
    private static final String PROBE = Type.getInternalName(TenureCall.class);

    private final int id;
    private final boolean hasFrames;
    private final boolean watchBody;
    private final Label body = new Label();
    private int unconstructed;
    private int superCalls;

    /** Without {@code watchBody}, calls are only counted. */
    ConstructorProbes(MethodVisitor code, int id, boolean hasFrames, boolean watchBody) {
        super(Opcodes.ASM9, code);
        this.id = id;
        this.hasFrames = hasFrames;
        this.watchBody = watchBody;
    }

    /** Groovy chooses among several calls of {@code super} at run time, and no one handler can follow them all. */
    static final class Irregular extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        probe("construct");
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        unconstructed += opcode == Opcodes.NEW ? 1 : 0;
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (!watchBody || !name.equals("<init>")) {
            return;
        }
        if (unconstructed > 0) {
            unconstructed--;
        } else if (superCalls++ == 0) {
            probe("enterBody");
            super.visitLabel(body);
        } else {
            throw new Irregular();
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN && superCalls > 0) {
            probe("exitBody");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        if (superCalls > 0) {
            // Added last, so that the constructor's own handlers come first.
            Label handler = new Label();
            super.visitTryCatchBlock(body, handler, handler, null);
            super.visitLabel(handler);
            if (hasFrames) {
                super.visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
            }
            probe("exitBody");
            super.visitInsn(Opcodes.ATHROW);
        }
        super.visitMaxs(Math.max(2, maxStack + 1), maxLocals);
    }

    private void probe(String method) {
        super.visitLdcInsn(id);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBE, method, "(I)V", false);
    }
}
