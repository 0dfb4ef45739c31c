package dev.tenure.recording.event;

/**
 * Defines the next sample id, counting from 0.
 *
 * @param bornAfter the number of the last collection before it
 * @param type a name id
 * @param thread a name id
 * @param size the bytes of this one object
 * @param weight the bytes that the sample stands for: its size over its chance of being sampled
 * @param lengthBits the low bits of an array's length, which with its size give the length; -1 if unknown
 */
public record Allocation(
        long millis,
        int bornAfter,
        int type,
        int stack,
        int thread,
        long size,
        long weight,
        Placement placement,
        int lengthBits)
        implements Event {
    public static final int LENGTH_MASK = 7;

    public Allocation(
            long millis, int bornAfter, int type, int stack, int thread, long size, long weight, Placement placement) {
        this(millis, bornAfter, type, stack, thread, size, weight, placement, -1);
    }

    /** Where the object was put. The order is part of the format. */
    public enum Placement {
        /** In eden, unless the collector found it too large. */
        HEAP,
        /** In regions of its own. */
        HUMONGOUS,
        /** Nowhere: the JIT compiler removed the allocation. */
        ELIMINATED
    }
}
