package dev.tenure.agent;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.jvm.PoolBeans;
import dev.tenure.agent.jvmti.Jvmti;
import dev.tenure.agent.jvmti.NativeLibrary;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.agent.sampling.Backtrace;
import dev.tenure.agent.sampling.JvmSource;
import dev.tenure.agent.sampling.TlabWaste;
import dev.tenure.agent.survival.Following;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Unobserved.Aspect;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM lets the agent use. Each internal is tried here, before a recording relies on it. The agent does without
 * one that fails, and the recording says so; if it cannot do without, it refuses.
 */
public final class Facilities {
    final PoolBeans pools;
    final Collectors collectors;
    final List<Unobserved> unobserved = new ArrayList<>();

    @Nullable
    Jvmti jvmti;

    @Nullable
    Following following;

    @Nullable
    TlabWaste tlabWaste;

    private String whyNoJvmti = "";

    /** {@link Internals#open} must have run. */
    public Facilities(Instrumentation instrumentation, AgentOptions options, boolean attached) {
        try {
            pools = new PoolBeans();
            collectors = new Collectors(attached);
            Backtrace.trial();
        } catch (Unavailable | RuntimeException | LinkageError e) {
            throw new AgentException(
                    "this JVM does not let the agent read its collectors and stacks ("
                            + (e instanceof Unavailable ? e.getMessage() : e) + "). Use a HotSpot JDK 17 to 25.",
                    e);
        }
        if (!collectors.haveCounters()) {
            unobserved.add(new Unobserved(Aspect.COLLECTION_DETAILS, "the JVM ran with -XX:-UsePerfData"));
        } else if (collectors.isShenandoah()) {
            unobserved.add(new Unobserved(Aspect.SHORT_PAUSES, "Shenandoah reports them no more exactly"));
        }
        try {
            TenureNative natives = NativeLibrary.load(instrumentation, options.out());
            jvmti = new Jvmti(natives);
            following = collectors.agesObjects() ? Following.tried(natives, collectors, pools) : null;
        } catch (Unavailable e) {
            if (jvmti == null) {
                whyNoJvmti = e.reason();
            }
            if (collectors.agesObjects()) {
                unobserved.add(new Unobserved(Aspect.SURVIVAL, e.reason()));
            }
        }
    }

    /** Tries the JVM's own sampler. Nobody else may be recording, as the trial takes the sampler for a moment. */
    public void requireSampler() throws Unavailable {
        if (jvmti == null) {
            throw new Unavailable(whyNoJvmti);
        }
        tlabWaste = TlabWaste.tried();
        JvmSource.trial(jvmti);
    }
}
