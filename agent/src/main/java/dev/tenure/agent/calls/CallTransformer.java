package dev.tenure.agent.calls;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.CallPattern;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Adds the probes to the methods that match. A class that it fails on stays as it was. */
final class CallTransformer implements ClassFileTransformer {
    /** A bridge only passes the call on, which would count it twice. */
    private static final int UNWATCHED = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

    interface Ids {
        /** Returns -1 to leave the method alone. */
        int of(String className, String method, String descriptor);
    }

    private final MethodAdvice advice = new MethodAdvice();
    private final Matches matches;
    private final Ids ids;
    private final AgentAllocation agentAllocation;
    private final Consumer<Skipped> skipped;

    CallTransformer(Matches matches, Ids ids, AgentAllocation agentAllocation, Consumer<Skipped> skipped) {
        this.matches = matches;
        this.ids = ids;
        this.agentAllocation = agentAllocation;
        this.skipped = skipped;
    }

    /** Loads all that rewriting needs, which must not first happen inside the loading of a class. */
    void warmUp() {
        try (InputStream in = ArrayList.class.getResourceAsStream("ArrayList.class")) {
            rewrite(Objects.requireNonNull(in).readAllBytes(), (type, method, descriptor) -> 0, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        matches.forClass(null, "");
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        int muted = TenureProbe.mute();
        long mark = agentAllocation.mark();
        String className = "(unnamed class)";
        try {
            className = (name != null ? name : new ClassReader(classFile).getClassName()).replace('/', '.');
            List<CallPattern> patterns = matches.forClass(loader, className);
            if (patterns.isEmpty()) {
                return null;
            }
            Ids matching = (type, method, descriptor) ->
                    matches.offer(patterns, method) ? ids.of(type, method, descriptor) : -1;
            try {
                return rewrite(classFile, matching, true);
            } catch (ConstructorProbes.Irregular e) {
                return rewrite(classFile, matching, false);
            }
        } catch (RuntimeException e) {
            skipped.accept(new Skipped(className, "its calls cannot be watched: " + e));
            return null;
        } finally {
            agentAllocation.addSince(mark);
            TenureProbe.unmute(muted);
        }
    }

    private byte @Nullable [] rewrite(byte[] classFile, Ids chosen, boolean constructorBodies) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        String owner = reader.getClassName();
        int major = reader.readUnsignedShort(6);
        var visitor = new ClassVisitor(Opcodes.ASM9, writer) {
            boolean changed;

            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                MethodVisitor code = super.visitMethod(access, name, type, signature, thrown);
                int id = (access & UNWATCHED) != 0 ? -1 : chosen.of(owner.replace('/', '.'), name, type);
                if (id < 0) {
                    return code;
                }
                changed = true;
                return name.equals("<init>")
                        ? new ConstructorProbes(code, id, major >= Opcodes.V1_6, constructorBodies)
                        : advice.wrap(code, owner, major, access, name, type, id);
            }
        };
        reader.accept(visitor, 0);
        return visitor.changed ? writer.toByteArray() : null;
    }
}
