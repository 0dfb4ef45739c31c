package dev.tenure.recording.event;

/**
 * Defines the next sample id, counting from 0.
 *
 * @param bornAfter the number of the last collection before it
 * @param type a name id
 * @param thread a name id
 * @param size the bytes of this one object
 * @param weight the bytes that the sample stands for: its size over its chance of being sampled
 */
public record Allocation(
        long millis, int bornAfter, int type, int stack, int thread, long size, long weight, Placement placement)
        implements Event {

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
