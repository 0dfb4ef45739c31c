package dev.tenure.demo.lab;

import java.util.Arrays;

/**
 * Strings that are read from a file or a database are separate objects, even when they are equal. Interning keeps one
 * of each, and lets the collector have the rest.
 *
 * <p>Run with {@code -XX:+UseSerialGC -XX:MarkSweepDeadRatio=0}, so that a full collection leaves no garbage behind.
 */
public final class InternSavings {
    public static void main(String[] args) {
        long empty = Heap.liveBytes();
        String[] addresses = new String[200_000];
        Heap.sink = addresses;
        Arrays.setAll(addresses, i -> "Flat " + i % 20_000 + ", The Long Street, Some Town");
        Report.say("separate KB", (Heap.liveBytes() - empty) / Heap.KB);
        Arrays.setAll(addresses, i -> addresses[i].intern());
        Report.say("interned KB", (Heap.liveBytes() - empty) / Heap.KB);
    }
}
