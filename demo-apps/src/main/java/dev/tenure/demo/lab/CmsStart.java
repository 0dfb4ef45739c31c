package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * CMS starts its first cycle when old is half full, to learn how long one takes. After that it starts as late as it
 * dares, and at 92% at the latest.
 *
 * <p>Run on JDK 8 or 11 with {@code -XX:+UseConcMarkSweepGC -Xms110m -Xmx110m -Xmn10m -XX:MaxTenuringThreshold=0
 * -XX:CMSWaitDuration=10 -verbose:gc}, and look for the first initial mark.
 */
public final class CmsStart {
    public static void main(String[] args) throws InterruptedException {
        Heap.requireCollector("CMS");
        Report.say("CMSInitiatingOccupancyFraction", Jvm.flag("CMSInitiatingOccupancyFraction"));
        Report.say("old KB", Heap.old().getCommitted() / Heap.KB);
        List<byte[][]> kept = new ArrayList<>();
        while (kept.size() < 15) {
            kept.add(Heap.pieces(5 * Heap.MB, 8 * Heap.KB));
            Heap.fillEden();
            // CMS decides in a thread of its own.
            Thread.sleep(kept.size() < 10 ? 10 : 200);
        }
    }
}
