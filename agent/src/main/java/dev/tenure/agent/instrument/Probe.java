package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** A call of the probe, as bytecode. */
record Probe(String name, String descriptor) {
    static final String CLASS = "java/lang/TenureProbe";

    /** The most bytes that one adds to a method: {@code dup}, a cast and a call. */
    static final int MAX_BYTES = 7;

    static final Probe INSTANCE = new Probe("instance", "(Ljava/lang/Object;)V");
    static final Probe ANY = new Probe("any", "(Ljava/lang/Object;)V");
    static final Probe NESTED = new Probe("nested", "(Ljava/lang/Object;)V");
    static final Probe CONCATENATED = new Probe("concatenated", "(Ljava/lang/String;)V");
    static final Probe BUILT = new Probe("built", "()V");
    static final Probe UNCAUGHT = new Probe("uncaught", "(Ljava/lang/Throwable;)V");
    static final Probe COLLECTED = new Probe("collected", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/Object;)V");
    static final Probe REFERENCES = new Probe("array", "([Ljava/lang/Object;)V");

    /** In the order of the operands of {@code newarray}. */
    private static final String PRIMITIVES = "ZCFDBSIJ";

    static Probe primitives(int newArrayOperand) {
        return array(PRIMITIVES.charAt(newArrayOperand - Opcodes.T_BOOLEAN));
    }

    /** For an array whose element's descriptor starts with this character. */
    static Probe array(char element) {
        return PRIMITIVES.indexOf(element) < 0 ? REFERENCES : new Probe("array", "([" + element + ")V");
    }

    void call(MethodVisitor code) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, CLASS, name, descriptor, false);
    }

    /** Probes the object on top of the stack, and leaves it there. No branch, so the stack map frames stay true. */
    void onTop(MethodVisitor code) {
        code.visitInsn(Opcodes.DUP);
        call(code);
    }
}
