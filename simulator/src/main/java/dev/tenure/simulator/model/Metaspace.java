package dev.tenure.simulator.model;

import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.trace.Curve;

/** The high-water mark of metaspace, past which the JVM collects in order to unload classes. */
final class Metaspace {
    private static final long SMALLEST_RISE = 320 * Alignment.KB;

    private final Curve committed;
    private final GradualResize resize;
    private final long exhaustion;
    private long mark;
    private long crossing;

    Metaspace(Curve committed, Flags flags) {
        this.committed = committed;
        resize = new GradualResize(0.4, 0.7, flags.get(Flag.MetaspaceSize));
        exhaustion = committed.firstAbove((double) flags.get(Flag.MaxMetaspaceSize), 0);
        // A JVM that was already running has had the collections that raise the mark this far.
        long atStart = (long) committed.at(0);
        mark = atStart > flags.get(Flag.MetaspaceSize) ? resize.least(atStart) : flags.get(Flag.MetaspaceSize);
        crossing = committed.firstAbove((double) mark, 0);
    }

    /** The clock at which the mark, or the maximum, is next passed. */
    long nextCrossing() {
        return Math.min(crossing, exhaustion);
    }

    boolean isExhausted(long now) {
        return now >= exhaustion;
    }

    /** Sets the mark anew, as each full collection and concurrent cycle does. */
    void collected(long now) {
        moveMark(resize.next(mark, (long) committed.at(now)), now);
    }

    /** Lets the allocation that passed the mark succeed. */
    void makeRoom(long now) {
        if (crossing <= now) {
            moveMark((long) committed.at(now) + SMALLEST_RISE, now);
        }
    }

    private void moveMark(long bytes, long now) {
        if (bytes != mark) {
            mark = bytes;
            crossing = committed.firstAbove((double) mark, now);
        }
    }
}
