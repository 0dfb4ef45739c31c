package dev.tenure.agent;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/** Wakes the agent's thread after a collection, which clears a weak reference, or when the recording is to end. */
final class Alarm {
    private final ReferenceQueue<Object> queue = new ReferenceQueue<>();
    private final WeakReference<Object> ending = new WeakReference<>(null, queue);
    private WeakReference<Object> collection = new WeakReference<>(new Object(), queue);

    /** After each collection: the last reference may have been promoted with its object, and not cleared. */
    void rewind() {
        collection.clear();
        collection = new WeakReference<>(new Object(), queue);
    }

    void await(long millis) {
        try {
            queue.remove(millis);
        } catch (InterruptedException e) {
            throw new AssertionError("the agent's threads take no interrupts", e);
        }
    }

    /** It needs no memory. */
    void ring() {
        ending.enqueue();
    }
}
