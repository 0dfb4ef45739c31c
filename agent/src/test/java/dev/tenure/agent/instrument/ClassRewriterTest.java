package dev.tenure.agent.instrument;

import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ASTORE;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X1;
import static net.bytebuddy.jar.asm.Opcodes.GOTO;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_0;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_1;
import static net.bytebuddy.jar.asm.Opcodes.IFEQ;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESPECIAL;
import static net.bytebuddy.jar.asm.Opcodes.NEW;
import static net.bytebuddy.jar.asm.Opcodes.NOP;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassRewriterTest {
    private static final String LIST = "java/util/ArrayList";

    private final List<Skipped> skipped = new ArrayList<>();

    @Test
    void everyNewThatJavacWroteGetsAProbe() throws IOException {
        int news = 0;
        for (Path file : classFiles("java/util")) {
            skipped.clear();
            byte[] original = Files.readAllBytes(file);
            Census counted = new Census(
                    Objects.requireNonNullElse(ClassRewriter.rewrite(original, false, skipped::add), original));
            // The bodies of the intrinsics in Arrays have none, as their callers do.
            if (skipped.isEmpty() && !file.endsWith("Arrays.class")) {
                assertThat(counted.probes).as("%s", file).isEqualTo(counted.news);
                news += counted.news;
            }
        }
        assertThat(news).isGreaterThan(3_000);
    }

    /** ASM decodes both files on its own, so a jump, frame, handler, line or local that moved wrongly shows. */
    @Test
    void withoutItsProbesAClassIsAsItWas() throws IOException {
        int changed = 0;
        for (Path file : classFiles("java/time")) {
            byte[] original = Files.readAllBytes(file);
            byte[] rewritten = ClassRewriter.rewrite(original, false, skipped::add);
            if (rewritten != null) {
                assertThat(withoutProbes(rewritten)).as("%s", file).isEqualTo(withoutProbes(original));
                changed++;
            }
        }
        assertThat(changed).isGreaterThan(80);
    }

    private static List<Path> classFiles(String directory) throws IOException {
        try (Stream<Path> files =
                Files.walk(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base", directory))) {
            return files.filter(path -> path.toString().endsWith(".class")).toList();
        }
    }

    /** Leaves out each probe's call, and all that may stand before one. */
    private static byte[] withoutProbes(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile)
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String descriptor, String signature, String[] thrown) {
                                return new MethodVisitor(
                                        api, super.visitMethod(access, name, descriptor, signature, thrown)) {
                                    @Override
                                    public void visitInsn(int opcode) {
                                        if (opcode != DUP && opcode != NOP) {
                                            super.visitInsn(opcode);
                                        }
                                    }

                                    @Override
                                    public void visitTypeInsn(int opcode, String type) {
                                        if (opcode != Opcodes.CHECKCAST) {
                                            super.visitTypeInsn(opcode, type);
                                        }
                                    }

                                    @Override
                                    public void visitMethodInsn(
                                            int opcode, String owner, String called, String type, boolean itf) {
                                        if (!owner.equals(Probe.CLASS)) {
                                            super.visitMethodInsn(opcode, owner, called, type, itf);
                                        }
                                    }

                                    @Override
                                    public void visitMaxs(int stack, int locals) {
                                        super.visitMaxs(0, locals);
                                    }
                                };
                            }
                        },
                        ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    @Test
    void aNewWhoseCopyIsNotLeftOnTheStackGetsNone() {
        assertThat(probesIn(code -> {
                    code.visitTypeInsn(NEW, LIST);
                    construct(code, "()V");
                }))
                .isZero();
        assertThat(probesIn(code -> {
                    code.visitTypeInsn(NEW, LIST);
                    code.visitInsn(DUP);
                    code.visitVarInsn(ASTORE, 0);
                    construct(code, "()V");
                    code.visitVarInsn(ALOAD, 0);
                    code.visitInsn(POP);
                }))
                .isZero();
    }

    @Test
    void anArgumentComputedBeforeTheNewIsFollowed() {
        assertThat(probesIn(code -> {
                    code.visitInsn(ICONST_1);
                    code.visitTypeInsn(NEW, LIST);
                    code.visitInsn(DUP_X1);
                    code.visitInsn(SWAP);
                    construct(code, "(I)V");
                    code.visitInsn(POP);
                }))
                .isOne();
    }

    @Test
    void aBranchAmongTheArgumentsIsFollowedWithoutFrames() {
        assertThat(probesIn(code -> {
                    Label otherwise = new Label();
                    Label joined = new Label();
                    code.visitTypeInsn(NEW, LIST);
                    code.visitInsn(DUP);
                    code.visitInsn(ICONST_0);
                    code.visitJumpInsn(IFEQ, otherwise);
                    code.visitInsn(ICONST_1);
                    code.visitJumpInsn(GOTO, joined);
                    code.visitLabel(otherwise);
                    code.visitInsn(ICONST_0);
                    code.visitLabel(joined);
                    construct(code, "(I)V");
                    code.visitInsn(POP);
                }))
                .isOne();
    }

    /** The method is 9 bytes and the padding. */
    @ParameterizedTest
    @CsvSource({"7900, 1", "7990, 0", "8100, 1", "65520, 0"})
    void aMethodThatAProbeWouldPushPastALimitIsLeftAndReported(int padding, int probes) {
        assertThat(probesIn(code -> {
                    code.visitTypeInsn(NEW, LIST);
                    code.visitInsn(DUP);
                    construct(code, "()V");
                    code.visitInsn(POP);
                    IntStream.range(0, padding).forEach(i -> code.visitInsn(NOP));
                }))
                .isEqualTo(probes);
        assertThat(skipped).extracting(Skipped::name).isEqualTo(Collections.nCopies(1 - probes, "Sample.run"));
    }

    @Test
    void aClassThatAllocatesNothingIsLeftAlone() {
        assertThat(ClassRewriter.rewrite(classWith(code -> {}), false, skipped::add))
                .isNull();
    }

    private static void construct(MethodVisitor code, String descriptor) {
        code.visitMethodInsn(INVOKESPECIAL, LIST, "<init>", descriptor, false);
    }

    private int probesIn(Consumer<MethodVisitor> body) {
        byte[] original = classWith(body);
        return new Census(Objects.requireNonNullElse(ClassRewriter.rewrite(original, false, skipped::add), original))
                .probes;
    }

    private static byte[] classWith(Consumer<MethodVisitor> body) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, ACC_PUBLIC, "Sample", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_STATIC, "run", "()V", null, null);
        body.accept(code);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    /** Counts a class's {@code new} instructions, builders aside, and its probes for instances. */
    private static final class Census extends ClassVisitor {
        int news;
        int probes;

        Census(byte[] classFile) {
            super(Opcodes.ASM9);
            new ClassReader(classFile).accept(this, 0);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(api) {
                private boolean afterConstructor;

                @Override
                public void visitTypeInsn(int opcode, String type) {
                    news += opcode == NEW && !type.matches("java/lang/StringB(uilder|uffer)") ? 1 : 0;
                }

                @Override
                public void visitMethodInsn(int opcode, String owner, String called, String type, boolean itf) {
                    probes += afterConstructor && owner.equals(Probe.CLASS) && called.equals("instance") ? 1 : 0;
                    afterConstructor = called.equals("<init>");
                }
            };
        }
    }
}
