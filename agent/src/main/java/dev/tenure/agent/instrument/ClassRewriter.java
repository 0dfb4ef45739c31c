package dev.tenure.agent.instrument;

import dev.tenure.recording.event.Skipped;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Adds the probes to one class file. It changes code alone, never the class's shape, and computes no frames. */
public final class ClassRewriter extends ClassVisitor {
    /** HotSpot does not compile a longer method. */
    private static final int JIT_LIMIT = 8_000;

    /** Past this a jump may need a wide form, and the method new frames. */
    private static final int JUMP_LIMIT = Short.MAX_VALUE;

    private final String owner;
    private final CodeScan scan;
    private final Consumer<Skipped> skipped;
    private int method = -1;

    private ClassRewriter(ClassWriter writer, String owner, CodeScan scan, Consumer<Skipped> skipped) {
        super(Opcodes.ASM9, writer);
        this.owner = owner;
        this.scan = scan;
        this.skipped = skipped;
    }

    /** Returns null if the class allocates nothing. */
    public static byte @Nullable [] rewrite(byte[] classFile, Consumer<Skipped> skipped) {
        ClassReader reader = new ClassReader(classFile);
        CodeScan scan = new CodeScan(reader, classFile);
        if (!scan.mayAllocate()) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new ClassRewriter(writer, reader.getClassName(), scan, skipped), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
        method++;
        if (scan.sites(method) > 0 && Allocators.of(owner, name, descriptor) == null && fits(name)) {
            // A probe between a new array and the copy into it would make C2 zero it first.
            code = new AllocationProbes(code, owner.equals("java/util/Arrays") && name.startsWith("copyOf"));
        }
        return JdkHooks.around(code, owner, name, access, descriptor);
    }

    private boolean fits(String name) {
        int before = scan.codeBytes(method);
        int after = before + Probe.MAX_BYTES * scan.sites(method);
        if (after <= (before <= JIT_LIMIT ? JIT_LIMIT : JUMP_LIMIT)) {
            return true;
        }
        skipped.accept(new Skipped(
                owner.replace('/', '.') + "." + name,
                before <= JIT_LIMIT ? "probes would make it too long to compile" : "too long for probes"));
        return false;
    }
}
