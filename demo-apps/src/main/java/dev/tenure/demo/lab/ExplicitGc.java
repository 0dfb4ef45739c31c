package dev.tenure.demo.lab;

/**
 * Counts the collections that one call of {@code System.gc()} causes.
 *
 * <p>Run under each collector. Then add {@code -XX:+DisableExplicitGC}, or under G1 {@code
 * -XX:+ExplicitGCInvokesConcurrent}.
 */
public final class ExplicitGc {
    public static void main(String[] args) {
        Report.say("collector", Heap.collector());
        long young = Heap.youngCollections();
        long full = Heap.fullCollections();
        System.gc();
        Report.say("young collections", Heap.youngCollections() - young);
        Report.say("full collections", Heap.fullCollections() - full);
    }
}
