package dev.tenure.agent;

import dev.tenure.agent.gc.CollectionWatch;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.CompilerDirective;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.OutOfMemoryWatch;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.jvm.UsageMeter;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.agent.sampling.Density;
import dev.tenure.agent.sampling.JvmSource;
import dev.tenure.agent.sampling.ProbeSource;
import dev.tenure.agent.sampling.Sampler;
import dev.tenure.agent.sampling.Source;
import dev.tenure.agent.survival.Following;
import dev.tenure.agent.survival.Tracker;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One recording. The application's threads leave samples with the tracker, and the agent's one thread names their
 * stacks and writes them. A failure in any part ends the recording and nothing else.
 */
public final class Recorder {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long FIRST_RETRY_NANOS = 50_000_000;

    private final Facilities facilities;
    private final AgentOptions options;
    private final boolean attached;
    private final Consumer<String> problems;
    private final Sampling sampling;
    private final AgentAllocation agentAllocation = new AgentAllocation();
    private final CountDownLatch headerWritten = new CountDownLatch(1);
    private final OutOfMemoryWatch outOfMemory = new OutOfMemoryWatch();
    private final Failure failure;
    private final CensusTaker census;
    private final Supplements supplements;
    private final UsageMeter meter;
    private final Tracker tracker;
    private final Source source;
    private final WriterLoop loop;
    private @Nullable AgentThread thread;
    private volatile @Nullable Metrics metrics;
    private boolean sourcesStopped;
    private volatile boolean finishing;

    /**
     * The recording's counts begin here, so {@link #start} must follow. The caller holds {@link TenureNative#claim}.
     *
     * @param probes null for the JVM's own sampler, which must have passed its trial
     * @param problems told, in one sentence or two, of anything that the user should know at once
     */
    public Recorder(
            Instrumentation instrumentation,
            Facilities facilities,
            @Nullable AllocationTransformer probes,
            AgentOptions options,
            boolean attached,
            Consumer<String> problems) {
        this.facilities = facilities;
        this.options = options;
        this.attached = attached;
        this.problems = problems;
        Following following = facilities.following;
        CompilerDirective.add();
        sampling = new Sampling(probes == null ? Sampling.Source.JVM : Sampling.Source.PROBES);
        if (options.census() > 0 && following == null) {
            problems.accept("no census is taken, as this recording cannot follow its samples.");
        }
        failure = new Failure(problems);
        census = new CensusTaker(options.census(), facilities.collectors, following != null);
        supplements = new Supplements(instrumentation, options.calls(), attached, agentAllocation, problems);
        CollectionWatch watch = new CollectionWatch(
                facilities.collectors, facilities.pools, following == null ? null : following.heap(), agentAllocation);
        Density density = new Density(options.interval(), options.rate(), /* mayWiden= */ probes == null);
        tracker = new Tracker(facilities.collectors, watch, following, density);
        Sampler sampler = new Sampler(density, tracker, agentAllocation);
        source = probes == null
                ? new JvmSource(
                        Objects.requireNonNull(facilities.jvmti),
                        facilities.tlabWaste,
                        sampler,
                        !options.calls().isEmpty(),
                        attached)
                : ProbeSource.tried(instrumentation, probes, sampler, supplements, problems);
        sampler.rehearse();
        meter = new UsageMeter(facilities.collectors, facilities.pools, agentAllocation, attached);
        loop = new WriterLoop(tracker, sampler, source, supplements, census, meter, outOfMemory, agentAllocation);
    }

    public static AgentException busy() {
        return new AgentException("this JVM is already being recorded. Wait for that recording to end.");
    }

    /** Starts sampling. The stream is closed when the recording ends. */
    public void start(OutputStream out) throws IOException {
        start(out, null, null);
    }

    /** With a rotation, the stream is its first file. Synchronized, so that an early failure stops what has started. */
    synchronized void start(OutputStream out, @Nullable RotatingFiles rotation, @Nullable Metrics metrics)
            throws IOException {
        this.metrics = metrics;
        // Before the application begins, all that this thread has allocated is the agent's doing.
        long mark = attached ? agentAllocation.mark() : agentAllocation.addSince(0);
        try {
            Usage first = meter.read(0);
            thread = new AgentThread("recorder", new Runnable() {
                @Override
                public void run() {
                    write(out, rotation, first);
                }
            });
            thread.start();
            supplements.start();
            if (!attached) {
                awaitHeader();
            }
            agentAllocation.addSince(mark);
            source.start();
        } catch (Unavailable e) {
            abandon();
            throw new AgentException(e.reason() + ". Try again.", e);
        } catch (IOException | RuntimeException | Error e) {
            abandon();
            throw e;
        }
        if (attached) {
            for (Unobserved unobserved : facilities.unobserved) {
                if (unobserved.aspect() == Unobserved.Aspect.SURVIVAL) {
                    problems.accept("deaths and promotion will not be seen, because " + unobserved.reason() + ".");
                }
            }
        }
    }

    private void abandon() {
        failure.quietly("it could not start");
        stopSources();
    }

    /** Counts bytes by site from now on, if that is not done already. */
    public synchronized Metrics watch() {
        Metrics counting = Objects.requireNonNullElseGet(metrics, Metrics::new);
        metrics = counting;
        return counting;
    }

    public synchronized void unwatch() {
        if (metrics != null && !metrics.isServed()) {
            metrics = null;
        }
    }

    @Nullable
    Metrics metrics() {
        return metrics;
    }

    /** Finishes the recording. */
    public void stop() {
        stop(PATIENCE);
    }

    public void stop(Duration patience) {
        stopSources();
        finishing = true;
        LockSupport.unpark(thread);
        if (thread != null) {
            thread.finish(patience);
        }
        census.finish(patience);
    }

    /** Returns whether all is undone. That is done only once: later the sampler may belong to the next recording. */
    private synchronized boolean stopSources() {
        try {
            if (!sourcesStopped) {
                census.stop();
                source.stop();
                supplements.stop();
                sourcesStopped = true;
            }
        } catch (OutOfMemoryError e) {
            // The agent's thread does the rest when there is memory again.
            failure.outOfMemory = true;
        }
        loop.stop();
        return sourcesStopped;
    }

    /** Waits until the file can be opened, so that it can even if the application dies as it starts. */
    private void awaitHeader() {
        try {
            headerWritten.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(OutputStream out, @Nullable RotatingFiles rotation, Usage first) {
        try (out;
                RotatingWriter writer = new RotatingWriter(out, options.depth(), rotation, this)) {
            writer.write(JvmDescription.read(
                    facilities.collectors, facilities.pools, attached, facilities.following != null, first.millis()));
            writer.write(first);
            writer.write(sampling);
            writer.writeAll(facilities.unobserved);
            writer.flush();
            headerWritten.countDown();
            writer.writeAll(supplements.withReading(first.millis(), /* last= */ false));
            writeToTheEnd(writer);
        } catch (Throwable e) {
            headerWritten.countDown();
            fail(e);
        } finally {
            tracker.close();
        }
    }

    /**
     * A full heap often empties as the application's own error unwinds its stack, so what is left is written then.
     * Each try costs the application full collections, so they come ever more rarely, and once more when it exits.
     */
    private void writeToTheEnd(RotatingWriter writer) throws IOException {
        // Loads the class of the last event. By then the heap may be too full for that.
        End unused = end();
        for (long pause = FIRST_RETRY_NANOS; ; pause *= 2) {
            boolean last = finishing;
            try {
                loop.writeAll(writer);
                writer.write(end());
                announce();
                return;
            } catch (OutOfMemoryError e) {
                failure.outOfMemory = true;
                writer.flush();
                fail(e);
                if (last) {
                    return;
                }
                LockSupport.parkNanos(pause);
            } catch (RuntimeException | LinkageError e) {
                // A class that was first needed while the heap was full stays unusable.
                fail(e);
                writer.write(end());
                return;
            }
        }
    }

    private End end() {
        return new End(Uptime.millis(), failure.outOfMemory || outOfMemory.wasThrown(), failure.reason());
    }

    private void fail(Throwable cause) {
        supplements.measureNoMore();
        failure.note(cause);
        announce();
    }

    /** Stops a recording that has failed, and says so. In a full heap, only a later call gets through all that. */
    private void announce() {
        if (!failure.reason().isEmpty() && stopSources()) {
            failure.announce();
        }
    }
}
