package dev.tenure.demo.lab;

import java.util.Arrays;

/**
 * After a full collection, the JVM resizes old so that between MinHeapFreeRatio and MaxHeapFreeRatio of it is free.
 * Serial gives memory back in four steps, G1 in one. Parallel sets the ratios to 0 and 100, which always hold.
 *
 * <p>Run with {@code -Xms16m -Xmx512m} under each collector.
 */
public final class HeapShrinking {
    public static void main(String[] args) {
        Report.say("collector", Heap.collector());
        Report.say("ratios", Jvm.flag("MinHeapFreeRatio") + " and " + Jvm.flag("MaxHeapFreeRatio"));
        byte[][] data = Heap.pieces(80 * Heap.MB, 16 * Heap.KB);
        Heap.sink = data;
        System.gc();
        Report.say("old MB at the peak", Heap.old().getCommitted() / Heap.MB);

        Arrays.fill(data, data.length / 10, data.length, null);
        for (int i = 0; i < 5; i++) {
            System.gc();
            Report.say("old MB", Heap.old().getCommitted() / Heap.MB);
        }
    }
}
