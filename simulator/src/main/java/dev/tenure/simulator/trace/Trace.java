package dev.tenure.simulator.trace;

import java.util.BitSet;

/**
 * A program's allocations on a clock of bytes allocated, as eden counts them. Eden fills by the clock; the samples'
 * weights, which are noisy, only tell what survives.
 *
 * @param length the clock at the end
 * @param mutatorMillis the time that the program has run, pauses left out
 * @param explicitCollections the clocks of the calls of {@code System.gc()}, in order
 * @param metaspaceBytes committed metaspace
 */
public record Trace(
        Samples samples,
        long length,
        Curve mutatorMillis,
        long[] explicitCollections,
        Curve metaspaceBytes,
        StartingHeap start) {
    /** The death of an object that outlives the trace. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The site of the starting heap's bytes. */
    public static final int UNKNOWN_SITE = -1;

    public static TraceBuilder builder() {
        return new TraceBuilder();
    }

    /** The same program, had it not allocated the samples at these indices. */
    public Trace without(BitSet removed) {
        return new Excision(this, removed).result();
    }

    /** The same program, had its samples these sizes. */
    public Trace resized(long[] sizes) {
        return Resizing.of(this, sizes);
    }

    /** An estimate of the live bytes at a clock. */
    public long liveBytes(long clock) {
        long bytes = (long) start.live().at(clock);
        for (int i = 0; i < samples.count() && samples.births()[i] < clock; i++) {
            bytes += samples.deaths()[i] > clock ? samples.weights()[i] : 0;
        }
        return bytes;
    }
}
