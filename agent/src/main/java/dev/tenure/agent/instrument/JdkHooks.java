package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The few places in the JDK that call the probe at a method's entry or exit, and not at an allocation. */
final class JdkHooks extends MethodVisitor {
    private static final String COLLECTOR_BEAN = "com/sun/management/internal/GarbageCollectorExtImpl";

    /** The time, the collector, the action, the cause and the figures. */
    private static final String NOTIFICATION =
            "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V";

    private final Probe probe;

    private JdkHooks(MethodVisitor code, Probe probe) {
        super(Opcodes.ASM9, code);
        this.probe = probe;
    }

    static MethodVisitor around(MethodVisitor code, String owner, String method, int access, String descriptor) {
        if (Allocators.isBuilder(owner) && method.equals("<init>")) {
            return new JdkHooks(code, Probe.INSTANCE);
        }
        if (Allocators.isBuilder(owner) && method.equals("toString")) {
            return new JdkHooks(code, Probe.BUILT);
        }
        if (owner.equals("java/lang/Thread") && method.equals("dispatchUncaughtException")) {
            return new JdkHooks(code, Probe.UNCAUGHT);
        }
        if (owner.equals(COLLECTOR_BEAN)
                && method.equals("createGCNotification")
                && descriptor.equals(NOTIFICATION)
                && (access & Opcodes.ACC_STATIC) == 0) {
            return new JdkHooks(code, Probe.COLLECTED);
        }
        return code;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (probe.equals(Probe.UNCAUGHT)) {
            mv.visitVarInsn(Opcodes.ALOAD, 1);
            probe.call(mv);
        } else if (probe.equals(Probe.COLLECTED)) {
            for (int slot : new int[] {3, 5, 6}) {
                mv.visitVarInsn(Opcodes.ALOAD, slot);
            }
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
