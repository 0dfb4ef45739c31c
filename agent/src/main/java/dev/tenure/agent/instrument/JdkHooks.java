package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The few places in the JDK that call the probe at a method's entry or exit, and not at an allocation. */
final class JdkHooks extends MethodVisitor {
    private final Probe probe;

    private JdkHooks(MethodVisitor code, Probe probe) {
        super(Opcodes.ASM9, code);
        this.probe = probe;
    }

    static MethodVisitor around(MethodVisitor code, String owner, String method) {
        if (Allocators.isBuilder(owner) && method.equals("<init>")) {
            return new JdkHooks(code, Probe.INSTANCE);
        }
        if (Allocators.isBuilder(owner) && method.equals("toString")) {
            return new JdkHooks(code, Probe.BUILT);
        }
        if (owner.equals("java/lang/Thread") && method.equals("dispatchUncaughtException")) {
            return new JdkHooks(code, Probe.UNCAUGHT);
        }
        return code;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (probe.equals(Probe.UNCAUGHT)) {
            mv.visitVarInsn(Opcodes.ALOAD, 1);
            probe.call(mv);
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN && probe.equals(Probe.INSTANCE)) {
            mv.visitVarInsn(Opcodes.ALOAD, 0);
            probe.call(mv);
        } else if (opcode == Opcodes.ARETURN && probe.equals(Probe.BUILT)) {
            probe.call(mv);
        }
        super.visitInsn(opcode);
    }
}
