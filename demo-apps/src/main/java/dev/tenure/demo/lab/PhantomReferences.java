package dev.tenure.demo.lab;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;

/**
 * A phantom reference never gives its object back. All that it does is to appear in a queue when the object is gone,
 * which is the time to free what the object owned outside the heap.
 */
public final class PhantomReferences {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Heap.sink = new byte[8 * Heap.MB - Heap.HEADER];
        PhantomReference<Object> phantom = new PhantomReference<>(Heap.sink, queue);
        Report.say("get() while alive", phantom.get());

        long before = Heap.liveBytes();
        Heap.sink = null;
        long freed = before - Heap.liveBytes();
        Report.say("freed MB", Math.round((double) freed / Heap.MB));
        Report.say("queued", queue.remove(freed > Heap.MB ? 10_000 : 1_000) == phantom);
    }
}
