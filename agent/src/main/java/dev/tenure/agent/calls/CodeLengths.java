package dev.tenure.agent.calls;

import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The bytes of code in each method of a class. ASM shows them only as the offset of a label that it has written. */
final class CodeLengths extends ClassVisitor {
    private final Map<String, Integer> lengths = new HashMap<>();

    private CodeLengths(ClassReader reader) {
        super(Opcodes.ASM9, new ClassWriter(reader, 0));
    }

    /** By name and descriptor. */
    static Map<String, Integer> of(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        CodeLengths visitor = new CodeLengths(reader);
        reader.accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return visitor.lengths;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
        return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, signature, thrown)) {
            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                Label end = new Label();
                super.visitLabel(end);
                lengths.put(name + type, end.getOffset());
            }
        };
    }
}
