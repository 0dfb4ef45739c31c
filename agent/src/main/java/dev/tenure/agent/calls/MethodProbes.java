package dev.tenure.agent.calls;

import dev.tenure.agent.probe.TenureCall;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Watches a method that is not a constructor. The probe's state is kept in a new last local, and is handed back before
 * each return and in a handler around the whole body. The class must be read with expanded frames.
 *
 * <p>Byte Buddy's {@code Advice} would do this too, but it reads annotations. On JDK 25 that sorts objects, which fixes
 * {@code java.util.Arrays.useLegacyMergeSort} before the application can choose it.
 */
final class MethodProbes extends MethodVisitor {
    private static final String PROBE = Type.getInternalName(TenureCall.class);

    private final int id;
    private final int local;
    private final boolean hasFrames;
    private final Label body = new Label();

    /** Takes the number of slots for locals that the method has now. */
    MethodProbes(MethodVisitor code, int id, int maxLocals, boolean hasFrames) {
        super(Opcodes.ASM9, code);
        if (maxLocals >= Character.MAX_VALUE) {
            throw new IllegalArgumentException("a method has no room for another local");
        }
        this.id = id;
        this.local = maxLocals;
        this.hasFrames = hasFrames;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (id <= Short.MAX_VALUE) {
            super.visitIntInsn(Opcodes.SIPUSH, id);
        } else {
            super.visitLdcInsn(id);
        }
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBE, "enter", "(I)L" + PROBE + ";", false);
        super.visitVarInsn(Opcodes.ASTORE, local);
        super.visitLabel(body);
    }

    @Override
    public void visitFrame(int kind, int localCount, Object[] locals, int stackCount, Object[] stack) {
        List<Object> extended = new ArrayList<>();
        int slots = 0;
        for (int i = 0; i < localCount; i++) {
            extended.add(locals[i]);
            slots += Opcodes.LONG.equals(locals[i]) || Opcodes.DOUBLE.equals(locals[i]) ? 2 : 1;
        }
        for (; slots < local; slots++) {
            extended.add(Opcodes.TOP);
        }
        extended.add(PROBE);
        super.visitFrame(kind, extended.size(), extended.toArray(), stackCount, stack);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            exit();
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        // The handler is added last, so that the method's own come first.
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        if (hasFrames) {
            visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
        }
        exit();
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(Math.max(2, maxStack + 1), local + 1);
    }

    private void exit() {
        super.visitVarInsn(Opcodes.ALOAD, local);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBE, "exit", "(L" + PROBE + ";)V", false);
    }
}
