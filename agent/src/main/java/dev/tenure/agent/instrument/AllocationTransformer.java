package dev.tenure.agent.instrument;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.event.Skipped;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import jdk.internal.loader.BuiltinClassLoader;
import org.jspecify.annotations.Nullable;

/** Offers each class to the rewriter as it is loaded or retransformed. A class that it fails on stays as it was. */
public final class AllocationTransformer implements ClassFileTransformer, Consumer<Skipped> {
    private static final ClassLoader AGENT_LOADER = AllocationTransformer.class.getClassLoader();

    /** An earlier attach leaves one behind until classes are next unloaded; probes there would only take metaspace. */
    private static final String ANY_AGENT_LOADER = "dev.tenure.agent.stub.AgentStub$AgentLoader";

    private static final String INVOKE = "java/lang/invoke/";
    private static final String UNNAMED = "(unnamed class)";

    /**
     * A stack cannot be walked while a virtual thread is half mounted. The rest is what resolves modules and links
     * call sites: a third of the metaspace that probes in the JDK would take, for bytes allocated once. The two
     * classes there that allocate for a running method handle or lambda do get probes.
     */
    private static final String[] LEFT_OUT = {
        "java/lang/Tenure",
        "java/lang/VirtualThread",
        "jdk/internal/vm/",
        "java/lang/module/",
        "jdk/internal/module/",
        INVOKE,
        "sun/invoke/",
        "jdk/internal/org/objectweb/",
        "jdk/internal/platform/",
        "sun/launcher/",
        "sun/instrument/"
    };

    private record Audience(AgentAllocation agentAllocation, Consumer<Skipped> skipped, Consumer<String> problems) {}

    /** Takes what the probe passes on: the loader, the name and the file of a hidden class. */
    private final class HiddenClassRewriter implements Function<Object[], byte @Nullable []> {
        @Override
        public byte @Nullable [] apply(Object[] definition) {
            String name = definition[1] instanceof String given ? given.replace('.', '/') : UNNAMED;
            return rewrite((ClassLoader) definition[0], name, (byte[]) definition[2], /* hidden= */ true);
        }
    }

    private final Instrumentation instrumentation;
    private final @Nullable Map<String, Integer> changed;
    private final List<Skipped> skippedEarly = Collections.synchronizedList(new ArrayList<>());
    private final Function<Object[], byte @Nullable []> hiddenClasses = new HiddenClassRewriter();
    private volatile @Nullable Audience audience;
    private volatile boolean warned;
    private boolean installed;

    public AllocationTransformer(Instrumentation instrumentation) {
        this(instrumentation, null);
    }

    /** Also puts the internal name of each class that it changes, and the size of its file, in the map. */
    public AllocationTransformer(Instrumentation instrumentation, @Nullable Map<String, Integer> changed) {
        this.changed = changed;
        this.instrumentation = instrumentation;
    }

    /**
     * From now on, classes get probes as they are loaded. For the sake of hidden classes, it retransforms one class.
     *
     * @throws AgentException if the probes cannot work in this JVM
     */
    public void install() throws IOException {
        if (!installed) {
            Graal.refuse();
            PinnedThreadTraces.prepare();
            // Loads all that rewriting needs, which must not first happen inside the loading of a class.
            for (Class<?> type : List.of(StringBuilder.class, HashMap.class)) {
                ClassRewriter.rewrite(Objects.requireNonNull(classFile(type)), true, this);
            }
            TenureProbe.addRewriter(hiddenClasses);
            instrumentation.addTransformer(this, /* canRetransform= */ true);
            installed = true;
            if (HiddenClasses.DEFINER == null) {
                accept(new Skipped("constructor references", "this JDK defines hidden classes in an unknown way"));
            } else {
                new Retransformer(instrumentation, this).retransform(List.of(HiddenClasses.DEFINER));
            }
        }
    }

    public void uninstall() {
        TenureProbe.removeRewriter(hiddenClasses);
        instrumentation.removeTransformer(this);
    }

    /** Says who is to hear of its garbage and its failures, those so far included. */
    public void reportTo(AgentAllocation agentAllocation, Consumer<Skipped> skipped, Consumer<String> problems) {
        audience = new Audience(agentAllocation, skipped, problems);
        skippedEarly.forEach(this);
        skippedEarly.clear();
    }

    /** Whether the class with this internal name may get probes. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean covers(@Nullable ClassLoader loader, String name) {
        if (loader != null) {
            return loader != AGENT_LOADER && !loader.getClass().getName().equals(ANY_AGENT_LOADER);
        }
        for (String prefix : LEFT_OUT) {
            if (name.startsWith(prefix)) {
                return name.startsWith(INVOKE + "DirectMethodHandle") || name.startsWith(INVOKE + "MethodHandleImpl");
            }
        }
        // Redefining Object throws away all compiled code.
        return !name.equals("java/lang/Object");
    }

    /** Whether the loader is the JDK's code. Another may log, lock, download, or give other bytes than it defined. */
    public static boolean isPlain(@Nullable ClassLoader loader) {
        return loader == null || loader instanceof BuiltinClassLoader || loader.getClass() == URLClassLoader.class;
    }

    /** The file that a loaded class came from; null if it has none, as when it was generated. */
    public static byte @Nullable [] classFile(Class<?> type) throws IOException {
        try (InputStream in =
                type.getModule().getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
            return in == null ? null : in.readAllBytes();
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        // A loader may leave it to the class file to say the name.
        return rewrite(loader, name == null ? UNNAMED : name, classFile, /* hidden= */ false);
    }

    private byte @Nullable [] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile, boolean hidden) {
        if (!covers(loader, name)) {
            return null;
        }
        Audience to = audience;
        int muted = TenureProbe.mute();
        try {
            // The JVM makes the array for a transformer's sake.
            long mark = to == null ? 0 : to.agentAllocation().mark() - (hidden ? 0 : classFile.length);
            byte[] rewritten = ClassRewriter.rewrite(classFile, loader == null, this);
            if (rewritten != null && changed != null && !hidden) {
                changed.put(!name.equals(UNNAMED) ? name : new ClassFile(classFile).getClassName(), classFile.length);
            }
            if (to != null) {
                to.agentAllocation().addSince(mark);
            }
            return rewritten;
        } catch (RuntimeException e) {
            accept(new Skipped(name.replace('/', '.'), Objects.requireNonNullElse(e.getMessage(), e.toString())));
            return null;
        } finally {
            TenureProbe.unmute(muted);
        }
    }

    /** Takes a class or method that gets no probes. */
    @Override
    public void accept(Skipped skipped) {
        Audience to = audience;
        if (to == null) {
            skippedEarly.add(skipped);
            return;
        }
        to.skipped().accept(skipped);
        if (skipped.reason().startsWith("Unsupported class file") && !warned) {
            warned = true;
            to.problems()
                    .accept(skipped.name()
                            + " is newer than this agent can read, so its allocations and those of its like are"
                            + " not sampled. Upgrade Tenure.");
        }
    }
}
