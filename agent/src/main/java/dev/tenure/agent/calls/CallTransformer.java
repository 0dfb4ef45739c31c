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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Adds the probes to the methods that match. A class that it fails on stays as it was. */
final class CallTransformer implements ClassFileTransformer {
    /** HotSpot does not compile a longer method. */
    private static final int JIT_LIMIT = 8_000;

    /** The probes cannot take a shorter method to that limit, even if it is all returns. */
    private static final int SAFE_LENGTH = JIT_LIMIT / 8;

    /** For trial runs: no id takes more code. */
    private static final int LONGEST_ID = Short.MAX_VALUE;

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
            byte[] classFile = Objects.requireNonNull(in).readAllBytes();
            CodeLengths.of(classFile);
            rewrite(classFile, (type, method, descriptor) -> 0);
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
            Set<String> tooLong = tooLongWithProbes(classFile, patterns);
            return rewrite(classFile, (type, method, descriptor) -> {
                if (!matches.offer(patterns, method)) {
                    return -1;
                }
                if (tooLong.contains(method + descriptor)) {
                    skipped.accept(Skipped.calls(type + "." + method, "probes would make it too long to compile"));
                    return -1;
                }
                return ids.of(type, method, descriptor);
            });
        } catch (RuntimeException e) {
            skipped.accept(Skipped.calls(className, e.toString()));
            return null;
        } finally {
            agentAllocation.addSince(mark);
            TenureProbe.unmute(muted);
        }
    }

    /** The names and descriptors of the methods that would be left to the interpreter, many times slower. */
    private Set<String> tooLongWithProbes(byte[] classFile, List<CallPattern> patterns) {
        Set<String> atRisk = new HashSet<>();
        if (classFile.length > SAFE_LENGTH) {
            for (Map.Entry<String, Integer> method : CodeLengths.of(classFile).entrySet()) {
                if (method.getValue() > SAFE_LENGTH && method.getValue() <= JIT_LIMIT) {
                    atRisk.add(method.getKey());
                }
            }
        }
        byte[] trial = atRisk.isEmpty()
                ? null
                : rewrite(
                        classFile,
                        (type, method, descriptor) ->
                                atRisk.contains(method + descriptor) && matches.offer(patterns, method)
                                        ? LONGEST_ID
                                        : -1);
        if (trial == null) {
            return Set.of();
        }
        Map<String, Integer> probed = CodeLengths.of(trial);
        atRisk.removeIf(method -> probed.getOrDefault(method, 0) <= JIT_LIMIT);
        return atRisk;
    }

    private byte @Nullable [] rewrite(byte[] classFile, Ids chosen) {
        try {
            return rewrite(classFile, chosen, /* constructorBodies= */ true);
        } catch (ConstructorProbes.Irregular e) {
            return rewrite(classFile, chosen, /* constructorBodies= */ false);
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
                int id = Matches.isWatchable(access) ? chosen.of(owner.replace('/', '.'), name, type) : -1;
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
