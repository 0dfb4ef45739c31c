package dev.tenure.agent.control;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.AgentOptions;
import dev.tenure.agent.Facilities;
import dev.tenure.agent.Internals;
import dev.tenure.agent.Recorder;
import dev.tenure.agent.Unavailable;
import dev.tenure.agent.calls.Matches;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.recording.event.Sampling;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Recordings that the command starts and stops. A JVM has one at a time. Those who watch its promoted sites share it;
 * when there is none they get one that writes nowhere, and yields to a real one. The classes keep their probes until
 * nobody needs them.
 */
final class OnDemand {
    private static final long WATCH_MILLIS = 500;
    private static final long SETTLE_STEP_MILLIS = 200;
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration EXIT_PATIENCE = Duration.ofSeconds(3);

    private final Instrumentation instrumentation;
    private final LiveClasses classes;
    private final @Nullable Recorder launched;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile @Nullable Recorder current;
    private volatile boolean exiting;
    private int watchers;

    OnDemand(Instrumentation instrumentation, @Nullable Recorder launched) {
        this.instrumentation = instrumentation;
        this.launched = launched;
        classes = new LiveClasses(instrumentation);
    }

    /** The arguments are the agent's options, whether a full collection is allowed, and the longest warm-up. */
    void record(Call call) throws IOException {
        AgentOptions options = AgentOptions.parse(call.argument(0));
        if (launched != null) {
            throw new AgentException(
                    "this JVM has been recorded since its launch. Use the file that -javaagent names.");
        }
        if (!claimed.compareAndSet(false, true)) {
            throw Recorder.busy();
        }
        try {
            if (!options.calls().isEmpty()) {
                classes.setAsideFor(call, watched(options), Boolean.parseBoolean(call.argument(1)));
            }
            begin(call, options, call.data(), Long.parseLong(call.argument(2)));
            call.await(Long.MAX_VALUE);
        } finally {
            endRecording(call, options);
        }
    }

    private synchronized void endRecording(Call call, AgentOptions options) {
        try {
            boolean began = current != null;
            stop();
            classes.adopt(began && !options.calls().isEmpty() ? watched(options) : List.of());
            if (watchers == 0) {
                restore(call);
            }
        } finally {
            claimed.set(false);
        }
    }

    private List<Class<?>> watched(AgentOptions options) {
        return new Matches(options.calls()).among(instrumentation);
    }

    /** Sends, twice a second, one row of sites and the bytes that each has put in old so far. */
    void watch(Call call) throws IOException {
        synchronized (this) {
            watchers++;
        }
        try {
            do {
                Metrics sites = sites(call);
                Map<String, Long> bytes = sites == null ? Map.of() : sites.toOld();
                call.row(bytes.entrySet().stream()
                        .flatMap(site -> List.<Object>of(site.getKey(), site.getValue()).stream())
                        .toArray());
            } while (!call.await(WATCH_MILLIS));
        } finally {
            endWatch(call);
        }
    }

    private synchronized @Nullable Metrics sites(Call call) throws IOException {
        if (launched == null && current == null && !claimed.get()) {
            begin(call, AgentOptions.parse(call.argument(0)), OutputStream.nullOutputStream(), 0);
        }
        Recorder recorder = launched != null ? launched : current;
        return recorder == null ? null : recorder.watch();
    }

    private synchronized void endWatch(Call call) {
        if (--watchers > 0) {
            return;
        }
        Recorder recorder = launched != null ? launched : current;
        if (recorder != null) {
            recorder.unwatch();
        }
        if (launched == null && !claimed.get()) {
            stop();
            restore(call);
        }
    }

    private synchronized void begin(Call call, AgentOptions options, OutputStream out, long warmUpMillis)
            throws IOException {
        stop();
        if (!TenureNative.claim()) {
            throw Recorder.busy();
        }
        try {
            // The trials refuse before any class is changed.
            Facilities facilities = new Facilities(instrumentation, options, /* attached= */ true);
            AllocationTransformer probes = null;
            if (options.sampler() == Sampling.Source.PROBES) {
                // Probes first and samples afterwards, so that the recording covers all code from its first moment.
                Internals.defineProbe();
                classes.requireRoom(Boolean.parseBoolean(call.argument(1)));
                probes = classes.probe(call);
                settle(call, warmUpMillis);
            } else {
                facilities.requireSampler();
            }
            Recorder recorder =
                    new Recorder(instrumentation, facilities, probes, options, /* attached= */ true, call::warn);
            recorder.start(out);
            current = recorder;
        } catch (Unavailable e) {
            throw new AgentException(
                    e.reason() + ". Record with --sampler probes, which changes classes and pauses the JVM.", e);
        } finally {
            if (current == null) {
                TenureNative.release();
            }
        }
    }

    /** Changing classes throws their compiled code away, and until that is back they allocate what C2 would remove. */
    private static void settle(Call call, long longestMillis) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (long waited = SETTLE_STEP_MILLIS;
                compiler != null && waited <= longestMillis;
                waited += SETTLE_STEP_MILLIS) {
            call.progress("Waiting for the JIT compiler");
            long before = compiler.getTotalCompilationTime();
            if (call.await(SETTLE_STEP_MILLIS)
                    || compiler.getTotalCompilationTime() - before < SETTLE_STEP_MILLIS / 10) {
                return;
            }
        }
    }

    private void stop() {
        Recorder recorder = current;
        if (recorder != null) {
            recorder.stop(exiting ? EXIT_PATIENCE : PATIENCE);
            current = null;
            TenureNative.release();
        }
    }

    private void restore(Call call) {
        if (!exiting) {
            classes.restore(call);
        }
    }

    /** The JVM is exiting: the recording gets its end, and the classes need no restoring. */
    void finish() {
        exiting = true;
        stop();
    }
}
