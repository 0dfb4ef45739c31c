package dev.tenure.agent.calls;

import dev.tenure.agent.instrument.CodeSize;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodTooLargeException;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Adds the probes to the methods that match. A class that it fails on stays as it was. */
final class CallTransformer implements ClassFileTransformer {
    /** HotSpot does not compile a longer method. */
    private static final int JIT_LIMIT = 8_000;

    /** For trial runs: no id takes more code. */
    private static final int LONGEST_ID = Short.MAX_VALUE;

    interface Ids {
        /** Returns -1 to leave the method alone. */
        int of(String className, String method, String descriptor);
    }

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
            Map<String, String> tooLong = tooLongWithProbes(classFile, patterns);
            return rewrite(classFile, (type, method, descriptor) -> {
                if (!matches.offer(patterns, method)) {
                    return -1;
                }
                String reason = tooLong.get(method + descriptor);
                if (reason != null) {
                    skipped.accept(Skipped.calls(type + "." + method, reason));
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

    /**
     * The methods to leave out, by name and descriptor, each with the reason. This is a trial run that gives out no
     * ids, so that a class that cannot be rewritten does not show as one whose methods were never called.
     */
    private Map<String, String> tooLongWithProbes(byte[] classFile, List<CallPattern> patterns) {
        Map<String, String> tooLong = new HashMap<>();
        byte[] trial = trial(classFile, patterns, tooLong);
        if (trial != null && trial.length > JIT_LIMIT) {
            Map<String, CodeSize> before = CodeSize.of(classFile);
            for (Map.Entry<String, CodeSize> method : CodeSize.of(trial).entrySet()) {
                // It would be left to the interpreter, which is many times slower.
                if (method.getValue().bytes() > JIT_LIMIT
                        && Objects.requireNonNull(before.get(method.getKey())).bytes() <= JIT_LIMIT) {
                    tooLong.put(method.getKey(), "probes would make it too long to compile");
                }
            }
        }
        return tooLong;
    }

    /** Rewrites the class without the methods that outgrow the class file format, and adds those to the map. */
    private byte @Nullable [] trial(byte[] classFile, List<CallPattern> patterns, Map<String, String> tooLong) {
        Ids chosen = (type, method, descriptor) ->
                matches.offer(patterns, method) && !tooLong.containsKey(method + descriptor) ? LONGEST_ID : -1;
        while (true) {
            try {
                return rewrite(classFile, chosen);
            } catch (MethodTooLargeException e) {
                String reason = "probes would take it past the JVM's limit of 65,535 bytes";
                if (tooLong.put(e.getMethodName() + e.getDescriptor(), reason) != null) {
                    throw e;
                }
            }
        }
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
        boolean hasFrames = reader.readUnsignedShort(6) >= Opcodes.V1_6;
        Map<String, CodeSize> sizes = CodeSize.of(classFile);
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
                        ? new ConstructorProbes(code, id, hasFrames, constructorBodies)
                        : new MethodProbes(
                                code,
                                id,
                                Objects.requireNonNull(sizes.get(name + type)).maxLocals(),
                                hasFrames);
            }
        };
        reader.accept(visitor, ClassReader.EXPAND_FRAMES);
        return visitor.changed ? writer.toByteArray() : null;
    }
}
