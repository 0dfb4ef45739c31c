package dev.tenure.demo.lab;

/**
 * A copying collector needs a second space as large as what is alive, so it can never fill more than half of its
 * memory. This program fills three quarters of old, and collects it.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m}. From JDK 9, {@code -Xlog:gc+phases} names the steps.
 */
public final class FullOld {
    public static void main(String[] args) {
        Heap.requireCollector("Serial");
        System.gc();
        long wanted = Heap.old().getMax() * 3 / 4 - Heap.old().getUsed();
        if (wanted > 256 * Heap.MB) {
            throw Report.notApplicable("Old is too large for an experiment to fill.");
        }
        Heap.sink = Heap.pieces((int) wanted, Heap.KB);
        System.gc();
        long before = Heap.fullCollections();
        System.gc();
        Report.say("collected", Heap.fullCollections() > before);
        Report.say("old percent alive", 100 * Heap.old().getUsed() / Heap.old().getMax());
    }
}
