package dev.tenure.demo.lab;

/**
 * A heap that starts small must grow. Some collectors grow it only in a full collection; others as they go.
 *
 * <p>Run with {@code -Xms8m -Xmx512m} under each collector, and then with {@code -Xms512m}.
 */
public final class HeapGrowth {
    public static void main(String[] args) {
        Report.say("collector", Heap.collector());
        Heap.sink = Heap.pieces(90 * Heap.MB, 16 * Heap.KB);
        Report.say("full collections", Heap.fullCollections());
        Report.say("heap MB", Runtime.getRuntime().totalMemory() / Heap.MB);
    }
}
