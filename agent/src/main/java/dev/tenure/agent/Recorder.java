package dev.tenure.agent;

import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.CollectionListener;
import dev.tenure.agent.jvm.CollectorBeans;
import dev.tenure.agent.jvm.CompilerDirective;
import dev.tenure.agent.jvm.HeapMap;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.PoolBeans;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.jvm.UsageMeter;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.agent.sampling.Density;
import dev.tenure.agent.sampling.Sampler;
import dev.tenure.agent.survival.Nursery;
import dev.tenure.agent.survival.Tracker;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Usage;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One recording. The application's threads leave samples in the nursery; the tracker thread follows them and puts
 * events in the outbox; the writer thread names their stacks and writes them. A failure in any part ends the
 * recording and nothing else.
 */
public final class Recorder {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long FIRST_RETRY_NANOS = 50_000_000;
    private static final int MAX_SKIPPED = 1_000;

    /** Made ahead: a literal is made on its first use, for which a full heap has no room. */
    private static final String HEAP_FULL = String.valueOf("the heap is full");

    private final Instrumentation instrumentation;
    private final AgentOptions options;
    private final boolean attached;
    private final Consumer<String> problems;

    private final AgentAllocation agentAllocation;
    private final PoolBeans pools;
    private final Outbox outbox = new Outbox();
    private final CountDownLatch headerWritten = new CountDownLatch(1);
    private final AtomicInteger skipped = new AtomicInteger();

    /** Not an AtomicBoolean, whose first use takes memory. */
    private final AtomicInteger announcements = new AtomicInteger();

    private final CollectorBeans collectors;
    private final UsageMeter meter;
    private final CollectionListener listener;
    private final Sampler sampler;
    private final Tracker tracker;
    private final Scribe scribe;
    private final AllocationTransformer transformer;
    private final Companions companions;
    private final AgentThread trackerThread;

    private @Nullable AgentThread writerThread;
    private volatile @Nullable Metrics metrics;
    private boolean stopped;
    private boolean uninstalled;
    private volatile boolean finishing;
    private volatile String failure = "";
    private volatile boolean outOfMemory;

    /**
     * Checks that this JVM can be recorded. {@link Internals#open} must have run.
     *
     * @param problems told, in one sentence or two, of anything that the user should know at once
     */
    public Recorder(
            Instrumentation instrumentation, AgentOptions options, boolean attached, Consumer<String> problems) {
        this(instrumentation, new AllocationTransformer(instrumentation), options, attached, problems);
    }

    /** With a transformer that may be at work already. */
    public Recorder(
            Instrumentation instrumentation,
            AllocationTransformer transformer,
            AgentOptions options,
            boolean attached,
            Consumer<String> problems) {
        this.transformer = transformer;
        this.instrumentation = instrumentation;
        this.options = options;
        this.attached = attached;
        this.problems = problems;
        CompilerDirective.add();
        agentAllocation = new AgentAllocation();
        pools = new PoolBeans();
        Sampler.warmUp();
        if (TenureProbe.isConnected()) {
            throw busy();
        }
        collectors = new CollectorBeans(attached);
        meter = new UsageMeter(collectors, pools, agentAllocation, attached);
        CensusTaker census = new CensusTaker(options.census(), collectors);
        HeapMap heap = collectors.agesObjects() ? HeapMap.read(collectors, pools) : null;
        listener = new CollectionListener(collectors, pools, heap, agentAllocation, outbox::add);
        Nursery nursery = new Nursery(collectors, heap);
        Density density = new Density(options.interval(), options.rate());
        sampler = new Sampler(instrumentation, density, nursery, agentAllocation);
        tracker = new Tracker(collectors, heap, nursery, density, agentAllocation, this::tracked);
        companions = new Companions(instrumentation, options.calls(), attached, agentAllocation, this::skip, problems);
        scribe = new Scribe(outbox, sampler, companions, census, listener, meter, agentAllocation);
        trackerThread = new AgentThread("tracker", this::track);
        rehearse();
        chargeLaunch();
    }

    /** Loads the code that writes the first and the last event. By the last, the heap may be too full for that. */
    private void rehearse() {
        try (RecordingWriter nowhere = new RecordingWriter(OutputStream.nullOutputStream())) {
            nowhere.write(JvmDescription.read(collectors, pools, attached, 0));
            nowhere.write(new End(0, outOfMemory, failure));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Before the application begins, all that this thread has allocated is the agent's doing. */
    void chargeLaunch() {
        if (!attached) {
            agentAllocation.addSince(0);
        }
    }

    public static AgentException busy() {
        return new AgentException("this JVM is already being recorded. Wait for that recording to end.");
    }

    /** Starts sampling, in the classes that are loaded from now on. The stream is closed when the recording ends. */
    public void start(OutputStream out) throws IOException {
        start(out, null, null);
    }

    /** With a rotation, the stream is its first file. */
    void start(OutputStream out, @Nullable RotatingFiles rotation, @Nullable Metrics metrics) throws IOException {
        this.metrics = metrics;
        chargeLaunch();
        transformer.reportTo(agentAllocation, this::skip, problems);
        try {
            listener.start();
            Usage first = meter.read(0);
            long mark = agentAllocation.mark();
            writerThread = new AgentThread("writer", () -> write(out, rotation, first));
            writerThread.start();
            trackerThread.start();
            transformer.install();
            companions.start();
            if (attached) {
                // The listener's hook is in this class.
                new Retransformer(instrumentation, transformer).retransform(collectors.beanClasses());
            }
            agentAllocation.addSince(mark);
            sampler.start();
        } catch (IOException | RuntimeException | Error e) {
            failure = "it could not start";
            announcements.set(1);
            stopSampling();
            listener.stop();
            outbox.close();
            throw e;
        }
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

    /** Finishes the recording. The probes stay in the classes, and do nothing. */
    public void stop() {
        stop(PATIENCE);
    }

    public void stop(Duration patience) {
        stopSampling();
        trackerThread.finish(patience);
        finishing = true;
        LockSupport.unpark(writerThread);
        Objects.requireNonNull(writerThread).finish(patience);
        // In case the writer has failed or stalled.
        listener.stop();
    }

    /** Returns whether all is undone. The probe is let go only once: later it may belong to the next recording. */
    private synchronized boolean stopSampling() {
        if (!stopped) {
            stopped = true;
            outOfMemory |= TenureProbe.sawOutOfMemory();
            sampler.stop();
        }
        try {
            if (!uninstalled) {
                transformer.uninstall();
                companions.stop();
                uninstalled = true;
            }
        } catch (OutOfMemoryError e) {
            // The writer does the rest when there is memory again.
            outOfMemory = true;
        }
        tracker.stop();
        return uninstalled;
    }

    /** Waits until the file can be opened, so that it can even if the application dies as it starts. */
    void awaitHeader() {
        try {
            headerWritten.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void skip(Skipped what) {
        if (skipped.incrementAndGet() <= MAX_SKIPPED) {
            outbox.add(what);
        }
    }

    private void tracked(List<Event> events) {
        outbox.addAll(events);
        if (outbox.overflowed()) {
            fail(new IOException("the output has stalled"));
        }
    }

    private void track() {
        try {
            tracker.run();
        } catch (Throwable e) {
            fail(e);
        } finally {
            outbox.close();
        }
    }

    private void write(OutputStream out, @Nullable RotatingFiles rotation, Usage first) {
        try (out;
                Parts writer = new Parts(out, options.depth(), rotation, () -> metrics)) {
            writer.write(JvmDescription.read(collectors, pools, attached, first.millis()));
            writer.write(first);
            writer.flush();
            headerWritten.countDown();
            writeToTheEnd(writer);
        } catch (Throwable e) {
            fail(e);
            outbox.close();
            headerWritten.countDown();
        }
    }

    /**
     * A full heap often empties as the application's own error unwinds its stack, so what is left is written then.
     * Each try costs the application full collections, so they come ever more rarely, and once more when it exits.
     */
    private void writeToTheEnd(Parts writer) throws IOException {
        for (long pause = FIRST_RETRY_NANOS; ; pause *= 2) {
            boolean last = finishing;
            try {
                scribe.writeAll(writer);
                writer.write(new End(Uptime.millis(), outOfMemory, failure));
                announce();
                return;
            } catch (OutOfMemoryError e) {
                outOfMemory = true;
                writer.flush();
                fail(e);
                if (last) {
                    return;
                }
                LockSupport.parkNanos(pause);
            } catch (RuntimeException | LinkageError e) {
                // A class that was first needed while the heap was full stays unusable.
                fail(e);
                writer.write(new End(Uptime.millis(), outOfMemory, failure));
                return;
            }
        }
    }

    private void fail(Throwable cause) {
        synchronized (this) {
            if (!failure.isEmpty()) {
                return;
            }
            failure = HEAP_FULL;
        }
        companions.measureNoMore();
        try {
            outOfMemory |= cause instanceof OutOfMemoryError;
            listener.silence();
            if (!(cause instanceof OutOfMemoryError)) {
                failure = cause instanceof IOException ? String.valueOf(cause.getMessage()) : cause.toString();
            }
        } catch (OutOfMemoryError e) {
            outOfMemory = true;
        }
        announce();
    }

    /** Stops a recording that has failed, and says so. In a full heap, only a later call gets through all that. */
    private void announce() {
        if (!failure.isEmpty() && stopSampling() && announcements.compareAndSet(0, 1)) {
            try {
                problems.accept("the recording has stopped (" + failure
                        + "); what was written can be read. The application runs on.");
            } catch (OutOfMemoryError e) {
                announcements.set(0);
            }
        }
    }
}
