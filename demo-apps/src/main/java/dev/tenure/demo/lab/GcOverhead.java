package dev.tenure.demo.lab;

import java.util.LinkedList;
import java.util.List;

/**
 * A heap that is nearly full of small objects can limp on through hundreds of full collections. Parallel has a limit
 * for that: it gives up when collections take 98% of the time and free less than 2%.
 *
 * <p>Run with {@code -XX:+UseParallelGC -Xmx16m}. Then add {@code -XX:-UseGCOverheadLimit}.
 */
public final class GcOverhead {
    public static void main(String[] args) {
        Report.say("collector", Heap.collector());
        List<Object> list = new LinkedList<>();
        String error = "none";
        try {
            while (list.size() < 2_000_000) {
                list.add(new byte[64]);
            }
        } catch (OutOfMemoryError e) {
            list.clear();
            error = e.getMessage();
        }
        Report.say("error", error);
        Report.say("full collections", Heap.fullCollections());
    }
}
