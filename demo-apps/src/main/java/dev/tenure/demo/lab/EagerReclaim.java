package dev.tenure.demo.lab;

/**
 * A young collection can free a humongous array of primitives, as G1 tracks all references to it. An array of
 * references waits for marking.
 *
 * <p>Run with {@code -XX:+UseG1GC -Xms100m -Xmx100m -Xmn16m}, with no argument and with {@code references}.
 */
public final class EagerReclaim {
    public static void main(String[] args) {
        Heap.requireCollector("G1");
        Steps.begin();
        long old = Heap.old().getUsed();
        Steps.dropArray(args.length > 0, 8 * Heap.MB);
        Report.say("MB added to old", (Heap.old().getUsed() - old) / Heap.MB);
        Steps.fillEden();
        Steps.fillEden();
        Report.say("MB left", (Heap.old().getUsed() - old) / Heap.MB);
        Steps.end();
    }
}
