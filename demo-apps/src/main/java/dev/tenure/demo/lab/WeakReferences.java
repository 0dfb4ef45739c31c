package dev.tenure.demo.lab;

import java.lang.ref.WeakReference;

/**
 * A weak reference is cleared by the first collection that finds its object unreachable. A young collection does not
 * look at old, so an object that has been promoted waits for a full collection or a marking.
 *
 * <p>Run with {@code -Xms64m -Xmx64m}, with no argument and with {@code promoted}.
 */
public final class WeakReferences {
    private static Object strong;

    public static void main(String[] args) {
        // Make room in survivor space: a Reference that overflows into old holds its object strongly.
        Heap.eden();
        System.gc();

        strong = new Object();
        WeakReference<Object> weak = new WeakReference<>(strong);
        if (args.length > 0) {
            System.gc();
        }
        strong = null;
        Heap.fillEden();
        Report.say("after a young collection", weak.get() == null ? "cleared" : "kept");
        System.gc();
        Report.say("after a full collection", weak.get() == null ? "cleared" : "kept");
    }
}
