package dev.tenure.demo.lab;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * All soft references are cleared before an OutOfMemoryError. But one is also cleared when it has not been read for a
 * while: by default, a second for each free megabyte of heap.
 *
 * <p>Run with {@code -Xmx20m}. Then add {@code -XX:SoftRefLRUPolicyMSPerMB=10}, so as not to wait so long.
 */
public final class SoftReferences {
    public static void main(String[] args) throws InterruptedException {
        SoftReference<byte[]> idle = new SoftReference<>(new byte[1024]);
        System.gc();
        Thread.sleep(300);
        // The first collection advances the clock of soft references, and the second reads it.
        System.gc();
        long free = Runtime.getRuntime().maxMemory() - Heap.liveBytes();
        Report.say("idle referent", idle.get() == null ? "cleared" : "kept");
        Report.say("free MB", free / Heap.MB);

        ReferenceQueue<byte[]> queue = new ReferenceQueue<>();
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            cache.add(new SoftReference<>(new byte[4 * Heap.MB], queue));
        }
        long cleared = cache.stream().filter(entry -> entry.get() == null).count();
        int queued = 0;
        while (queued < cleared && queue.remove(10_000) != null) {
            queued++;
        }
        Report.say("cleared of five", cleared);
        Report.say("queued", queued);
    }
}
