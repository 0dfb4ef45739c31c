package dev.tenure.agent.sampling;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.AgentThread;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.agent.survival.Nursery;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The probe's sink. It runs on the application's threads, so it never blocks, prints or loads a class. */
public final class Sampler extends TenureProbe {
    /** Past this many births waiting to be written, each step halves the sampling: that is unbiased, as dropping is not. */
    private static final int USUAL_BACKLOG = 512;

    private static final int BACKLOG_STEP = 64;
    private static final int MAX_BACKLOG = 2_048;

    /** No array this large is thinned: under other flags it may be humongous, and each of those matters. */
    private static final long LARGE = 256 << 10;

    private static final int MAX_NESTED_SAMPLES = 64;

    private final Instrumentation instrumentation;
    private final Density density;
    private final Nursery nursery;
    private final AgentAllocation agentAllocation;
    private final AtomicInteger backlog = new AtomicInteger();
    private final AtomicLong dropped = new AtomicLong();

    public Sampler(Instrumentation instrumentation, Density density, Nursery nursery, AgentAllocation agentAllocation) {
        this.instrumentation = instrumentation;
        this.density = density;
        this.nursery = nursery;
        this.agentAllocation = agentAllocation;
    }

    /** Checks that this JVM shows a frame's locals, and runs each path once, so that no class is loaded later. */
    public static void warmUp() {
        try {
            if (calibrate() && Backtrace.take().hashFrames(new long[64]) >= 0) {
                return;
            }
        } catch (RuntimeException | LinkageError e) {
            throw unsupported(e);
        }
        throw unsupported(new IllegalStateException("no locals in a live frame"));
    }

    private static AgentException unsupported(Throwable cause) {
        return new AgentException(
                "this JVM does not let the agent read its stack frames (" + cause + "). Use a HotSpot JDK 17 to 25.",
                cause);
    }

    public void start() {
        // Links the sampling code now; a sample without weight is not kept.
        for (Object object : List.of(new Object(), new int[1][1])) {
            choose(object.getClass(), 1);
            sample(object, object.getClass(), 1, Double.POSITIVE_INFINITY, object instanceof Object[]);
        }
        connect(this, density.densest());
    }

    public void stop() {
        connect(null, 0);
    }

    /** Tells that a birth has been written. */
    public void written() {
        backlog.decrementAndGet();
    }

    public long dropped() {
        return dropped.get();
    }

    @Override
    protected double choose(Class<?> type, long nominalBytes) {
        if (Thread.currentThread() instanceof AgentThread) {
            return 0;
        }
        int waiting = backlog.get();
        if (waiting >= MAX_BACKLOG) {
            dropped.incrementAndGet();
            return 0;
        }
        double offered = chance(nominalBytes, density.densest());
        if (nominalBytes >= LARGE
                && ((waiting < USUAL_BACKLOG && !density.isCrowded()) || nominalBytes > nursery.regionBytes() / 4)) {
            return offered;
        }
        double wanted = chance(nominalBytes, interval(Density.kind(type, nominalBytes)));
        return uniform() * offered < wanted ? wanted : 0;
    }

    @Override
    protected void sample(@Nullable Object object, Class<?> type, long nominalBytes, double chance, boolean nested) {
        long mark = agentAllocation.mark();
        Backtrace stack = Backtrace.take();
        int kind = Density.kind(type, nominalBytes);
        if (object == null) {
            density.learn(kind, Density.ELIMINATED);
            long size = type.isArray() ? nominalBytes + 7 & -8 : instanceBytes(type);
            admit(null, type, size, size / chance, stack, kind);
        } else if (nested) {
            sampleParts(object, nominalBytes, chance, stack, kind);
        } else {
            long size = instrumentation.getObjectSize(object);
            admit(object, type, size, size / chance, stack, kind);
        }
        agentAllocation.addSince(mark);
    }

    private long interval(int kind) {
        return (long)
                Math.scalb((double) density.interval(kind), Math.max(0, backlog.get() - USUAL_BACKLOG) / BACKLOG_STEP);
    }

    /** Samples the arrays of a nested one at even steps through their bytes. */
    private void sampleParts(Object array, long nominalBytes, double chance, Backtrace stack, int kind) {
        long samples = Math.min(MAX_NESTED_SAMPLES, 1 + nominalBytes / interval(kind));
        double step = (double) totalBytes(array) / samples;
        sampleParts(array, step * uniform(), step, chance, stack, kind);
    }

    /** Takes the bytes that are left before the next step, and returns those left after this array. */
    private double sampleParts(Object array, double before, double step, double chance, Backtrace stack, int kind) {
        long size = instrumentation.getObjectSize(array);
        double left = before - size;
        if (left < 0) {
            admit(array, array.getClass(), size, Math.max((double) size, step) / chance, stack, kind);
            left = left % step + step;
        }
        if (array instanceof Object[] rows && rows.length > 0 && rows[0] != null) {
            for (Object row : rows) {
                left = sampleParts(row, left, step, chance, stack, kind);
            }
        }
        return left;
    }

    private long totalBytes(Object array) {
        boolean hasRows = array instanceof Object[] rows && rows.length > 0 && rows[0] != null;
        long rowBytes = hasRows ? totalBytes(((Object[]) array)[0]) : 0;
        return instrumentation.getObjectSize(array) + Array.getLength(array) * rowBytes;
    }

    private void admit(@Nullable Object object, Class<?> type, long size, double weight, Backtrace stack, int kind) {
        if (weight > 0) {
            String thread = Objects.requireNonNullElse(Thread.currentThread().getName(), "");
            nursery.admit(object, kind, type.getName(), thread, stack, size, rounded(weight, size));
            backlog.incrementAndGet();
        }
    }

    /** The object was never made, so a blank one is measured. */
    private long instanceBytes(Class<?> type) {
        try {
            return instrumentation.getObjectSize(Unsafe.getUnsafe().allocateInstance(type));
        } catch (InstantiationException e) {
            throw new AssertionError(e);
        }
    }

    /** To eight bits above the size, which keeps the file small and a large object's weight exact. */
    private static long rounded(double weight, long size) {
        long extra = (long) weight - size;
        long unit = Math.max(1, Long.highestOneBit(extra) >> 7);
        return extra < size >> 10 ? size : size + (extra + unit / 2) / unit * unit;
    }

    private static double chance(long bytes, long meanInterval) {
        return 1 - Math.exp(-(double) bytes / meanInterval);
    }
}
