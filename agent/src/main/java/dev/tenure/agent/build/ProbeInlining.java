package dev.tenure.agent.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Makes C1 call the probe, while C2 still inlines it. Inlined by C1, every probe is hundreds of bytes of profiling
 * code that all threads count through, and nothing is gained: only C2 removes allocations.
 *
 * <p>{@code @ForceInline} speaks to both compilers, but C1 never inlines a method that has a {@code jsr}. So each of
 * the probe's entries gets one that is never reached, in a class file old enough to allow it.
 */
public final class ProbeInlining extends ClassVisitor implements Opcodes {
    private ProbeInlining(ClassWriter writer) {
        super(ASM9, writer);
    }

    /** Rewrites the class file at this path. */
    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        if (reader.readInt(4) != V1_5) {
            ClassWriter writer = new ClassWriter(0);
            reader.accept(new ProbeInlining(writer), ClassReader.SKIP_FRAMES);
            Files.write(file, writer.toByteArray());
        }
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        super.visit(V1_5, access, name, signature, parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
            private boolean isEntry;

            @Override
            public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                isEntry |= (access & ACC_PUBLIC) != 0 && annotation.endsWith("/ForceInline;");
                return super.visitAnnotation(annotation, visible);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                if (isEntry) {
                    Label next = new Label();
                    visitJumpInsn(JSR, next);
                    visitLabel(next);
                    visitInsn(RETURN);
                }
                super.visitMaxs(stack, locals);
            }
        };
    }
}
