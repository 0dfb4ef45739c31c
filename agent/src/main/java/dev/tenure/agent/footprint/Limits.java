package dev.tenure.agent.footprint;

import java.util.function.BooleanSupplier;

/** When a walk must stop: at the user's limits, and long before it could fill the application's heap. */
final class Limits {
    private final HeapRoom heap = new HeapRoom();
    private final long freeAtFirst = heap.afterCollection();
    private final long tableBytes = heap.forTables();
    private final long maxObjects;
    private final long deadline;
    private final BooleanSupplier abandoned;

    Limits(long maxObjects, long maxMillis, BooleanSupplier abandoned) {
        this.maxObjects = maxObjects;
        this.abandoned = abandoned;
        deadline = System.nanoTime() + maxMillis * 1_000_000;
    }

    long maxObjects() {
        return maxObjects;
    }

    /** The most that the walk's own tables may take. */
    long tableBytes() {
        return tableBytes;
    }

    /** The limit that has been reached, or nothing. The walk also keeps alive what the application drops meanwhile. */
    String reached() {
        if (System.nanoTime() - deadline > 0 || abandoned.getAsBoolean()) {
            return "time";
        }
        return heap.afterCollection() < freeAtFirst / 2 ? "heap" : "";
    }
}
