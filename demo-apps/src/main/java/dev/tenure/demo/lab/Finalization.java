package dev.tenure.demo.lab;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * An unreachable object with a {@code finalize()} method is not freed but queued. A thread of the JVM's runs the
 * method, once in the object's life, and only a later collection can free it. Meanwhile it can make itself reachable.
 */
public final class Finalization {
    private static final Semaphore FINALIZED = new Semaphore(0);
    private static volatile Finalization rescued;
    private static volatile int calls;
    private static volatile int priority;

    private final byte[] data = new byte[4 * Heap.MB - Heap.HEADER];

    @Override
    protected void finalize() {
        priority = Thread.currentThread().getPriority();
        calls++;
        rescued = this;
        FINALIZED.release();
    }

    public static void main(String[] args) throws InterruptedException {
        long empty = Heap.liveBytes();
        rescued = new Finalization();

        rescued = null;
        Report.say("MB after the first collection", Math.round((double) (Heap.liveBytes() - empty) / Heap.MB));
        FINALIZED.tryAcquire(5, TimeUnit.SECONDS);
        Report.say("first death", rescued == null ? "dead" : "rescued");

        // The finalizer thread holds the object until the method has returned.
        rescued = null;
        for (int i = 0; i < 100 && Heap.liveBytes() - empty > 2 * Heap.MB; i++) {
            Thread.sleep(10);
        }
        Report.say("MB after a later collection", Math.round((double) (Heap.liveBytes() - empty) / Heap.MB));
        Report.say("second death", rescued == null ? "dead" : "rescued");
        Report.say("calls", calls);
        Report.say("finalizer priority", priority);
    }
}
