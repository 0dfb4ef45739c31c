package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * G1 marks old concurrently once it fills InitiatingHeapOccupancyPercent of the heap. Mixed collections then empty the
 * regions in which marking found most garbage.
 *
 * <p>Run with {@code -XX:+UseG1GC -Xms100m -Xmx100m -Xmn5m -XX:MaxTenuringThreshold=0 -verbose:gc}. Each collection
 * promotes 1 MB, half of which is dropped afterwards.
 */
public final class MarkingStart {
    public static void main(String[] args) throws InterruptedException {
        Heap.requireCollector("G1");
        Report.say("G1UseAdaptiveIHOP", Jvm.flag("G1UseAdaptiveIHOP"));
        List<byte[][]> kept = new ArrayList<>();
        long peak = 0;
        while (kept.size() < 60 && Heap.old().getUsed() >= peak) {
            peak = Heap.old().getUsed();
            byte[][] pieces = Heap.pieces(Heap.MB, Heap.KB);
            kept.add(pieces);
            Heap.fillEden();
            for (int i = 0; i < pieces.length; i += 2) {
                pieces[i] = null;
            }
        }
        // Marking takes time, and mixed collections come only when eden fills.
        for (int i = 0; i < 100 && Heap.old().getUsed() >= peak; i++) {
            Thread.sleep(10);
            Heap.fillEden();
        }
        Report.say("promoted MB", kept.size());
    }
}
