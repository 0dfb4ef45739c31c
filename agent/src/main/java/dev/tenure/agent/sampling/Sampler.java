package dev.tenure.agent.sampling;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.survival.Nursery;
import dev.tenure.agent.survival.Tracker;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Thins the allocations that a {@link Source} offers, and hands the chosen ones to the tracker. It runs on the
 * application's threads, inside their allocations, so it never waits for the agent, prints or loads a class.
 */
public final class Sampler {
    /** Past this many births waiting to be written, each step halves the sampling: that is unbiased, as dropping is not. */
    private static final int USUAL_BACKLOG = 512;

    private static final int BACKLOG_STEP = 64;
    private static final int MAX_BACKLOG = 2_048;

    /** No array this large is thinned: under other flags it may be humongous, and each of those matters. */
    private static final long LARGE = 256 << 10;

    private final Density density;
    private final Tracker tracker;
    private final Nursery nursery;
    final AgentAllocation agentAllocation;
    private final AtomicInteger backlog = new AtomicInteger();
    private final AtomicLong dropped = new AtomicLong();

    /** Shared without a lock: threads that race draw the same number, which is as random as any. */
    private long seed = System.nanoTime();

    public Sampler(Density density, Tracker tracker, AgentAllocation agentAllocation) {
        this.density = density;
        this.tracker = tracker;
        this.nursery = tracker.nursery();
        this.agentAllocation = agentAllocation;
    }

    /** Runs each path once, with samples that are thrown away, so that none is linked on an application's thread. */
    public void rehearse() {
        for (Object object : new Object[] {new Object(), new int[1]}) {
            choose(object.getClass(), 1, 0);
            admit(object, object.getClass(), 1, 1, Backtrace.take(), 0);
        }
        look();
        tracker.rehearse();
        backlog.set(0);
    }

    /** Tells that a birth has been written. */
    public void written() {
        backlog.decrementAndGet();
    }

    public long dropped() {
        return dropped.get();
    }

    /** The mean bytes between the allocations that a source is to offer. */
    long offeredInterval() {
        return density.offered();
    }

    /**
     * Returns the chance, over both steps, with which this allocation was sampled; or 0 to pass it over.
     *
     * @param extraBytes what the source counted for it beyond its size
     */
    double choose(Class<?> type, long bytes, long extraBytes) {
        if (tracker.isLookDue()) {
            look();
        }
        if (isOverwhelmed()) {
            return 0;
        }
        int waiting = backlog.get();
        double offered = chance(bytes + extraBytes, density.offered());
        if (bytes >= LARGE
                && ((waiting < USUAL_BACKLOG && !density.isCrowded()) || bytes > nursery.regionBytes() / 4)) {
            return offered;
        }
        double wanted = chance(bytes, interval(Density.kind(type, bytes)));
        return uniform() * offered < wanted ? Math.min(offered, wanted) : 0;
    }

    /** As {@link #choose}, for an allocation that is known to stand for so many bytes. */
    double chooseFor(long bytes, long weight) {
        return isOverwhelmed() ? 0 : (double) bytes / weight;
    }

    private boolean isOverwhelmed() {
        boolean overwhelmed = backlog.get() >= MAX_BACKLOG;
        if (overwhelmed) {
            dropped.incrementAndGet();
        }
        return overwhelmed;
    }

    private void look() {
        long mark = agentAllocation.mark();
        tracker.tryToLook();
        agentAllocation.addSince(mark);
    }

    long interval(int kind) {
        return (long)
                Math.scalb((double) density.interval(kind), Math.max(0, backlog.get() - USUAL_BACKLOG) / BACKLOG_STEP);
    }

    /** In [0, 1). It leaves the application's own generators as they were. */
    double uniform() {
        seed += 0x9e3779b97f4a7c15L;
        return (IdTable.mix(IdTable.mix(seed)) >>> 11) * 0x1p-53;
    }

    /** Takes a chosen allocation. The object is null if it was eliminated. */
    void admit(@Nullable Object object, Class<?> type, long size, double weight, Backtrace stack, int kind) {
        if (object == null) {
            density.learn(kind, Density.ELIMINATED);
        }
        // A thread that is being constructed has no name yet.
        String thread = Thread.currentThread().getName();
        nursery.admit(object, kind, type.getName(), thread == null ? "" : thread, stack, size, rounded(weight, size));
        backlog.incrementAndGet();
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
