package dev.tenure.agent.instrument;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Makes the probe count by carrier thread, through a method that JDK 17, which compiles it, lacks. A hundred
 * thousand virtual threads would otherwise drag every counter from core to core.
 */
public final class CarrierStriping {
    private CarrierStriping() {}

    public static byte[] apply(byte[] probe) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(probe)
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String type, String signature, String[] thrown) {
                                return new MethodVisitor(
                                        api, super.visitMethod(access, name, type, signature, thrown)) {
                                    @Override
                                    public void visitMethodInsn(
                                            int opcode, String owner, String called, String descriptor, boolean itf) {
                                        String target =
                                                called.equals("currentThread") ? "currentCarrierThread" : called;
                                        super.visitMethodInsn(opcode, owner, target, descriptor, itf);
                                    }
                                };
                            }
                        },
                        0);
        return writer.toByteArray();
    }
}
