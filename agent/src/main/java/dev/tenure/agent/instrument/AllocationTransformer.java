package dev.tenure.agent.instrument;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Offers each class to the rewriter as it is loaded or retransformed. A class that it fails on stays as it was. */
public final class AllocationTransformer implements ClassFileTransformer {
    private static final ClassLoader AGENT_LOADER = AllocationTransformer.class.getClassLoader();

    private final AgentAllocation agentAllocation;
    private final Consumer<Skipped> skipped;
    private final Consumer<String> problems;
    private final AtomicBoolean warned = new AtomicBoolean();

    public AllocationTransformer(
            AgentAllocation agentAllocation, Consumer<Skipped> skipped, Consumer<String> problems) {
        this.agentAllocation = agentAllocation;
        this.skipped = skipped;
        this.problems = problems;
    }

    /** Loads all that rewriting needs, which must not first happen inside the loading of a class. */
    public void warmUp() throws IOException {
        for (Class<?> type : List.of(StringBuilder.class, ArrayList.class)) {
            try (InputStream in = type.getResourceAsStream(type.getSimpleName() + ".class")) {
                ClassRewriter.rewrite(Objects.requireNonNull(in).readAllBytes(), skipped);
            }
        }
    }

    /** Whether the class with this internal name may get probes. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean covers(@Nullable ClassLoader loader, String name) {
        if (loader != null) {
            return loader != AGENT_LOADER;
        }
        // Redefining Object throws away all compiled code, and a stack cannot be walked while a virtual thread is
        // half mounted.
        return !name.equals(Probe.CLASS)
                && !name.equals("java/lang/Object")
                && !name.startsWith("java/lang/VirtualThread")
                && !name.startsWith("jdk/internal/vm/");
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        // A loader may leave it to the class file to say the name.
        String known = name == null ? "(unnamed class)" : name;
        if (!covers(loader, known)) {
            return null;
        }
        int muted = TenureProbe.mute();
        try {
            long mark = agentAllocation.mark();
            byte[] rewritten = ClassRewriter.rewrite(classFile, skipped);
            agentAllocation.addSince(mark);
            return rewritten;
        } catch (RuntimeException e) {
            leftAlone(known.replace('/', '.'), e);
            return null;
        } finally {
            TenureProbe.unmute(muted);
        }
    }

    private void leftAlone(String name, RuntimeException cause) {
        String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        skipped.accept(new Skipped(name, reason));
        if (reason.contains("major version") && !warned.getAndSet(true)) {
            problems.accept(name + " is newer than this agent can read, so its allocations and those of its like are"
                    + " not sampled. Upgrade Tenure.");
        }
    }
}
