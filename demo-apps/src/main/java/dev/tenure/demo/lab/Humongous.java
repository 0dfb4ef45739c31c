package dev.tenure.demo.lab;

/**
 * G1 gives an object of more than half a region whole regions of its own. They count as old, and it is not copied.
 *
 * <p>Run with {@code -XX:+UseG1GC -XX:G1HeapRegionSize=1m -Xms64m -Xmx64m}.
 */
public final class Humongous {
    public static void main(String[] args) throws ReflectiveOperationException {
        Heap.requireCollector("G1");
        Peek.address(args);
        Steps.begin();
        byte[] half = Steps.keepArray(512 * Heap.KB - Heap.HEADER);
        byte[] overHalf = Steps.keepArray(512 * Heap.KB);
        long halfAt = Peek.address(half);
        long overHalfAt = Peek.address(overHalf);

        Steps.fillEden();
        Report.say("half a region", Peek.address(half) == halfAt ? "stayed" : "moved");
        Steps.systemGc();
        Report.say("16 bytes more", Peek.address(overHalf) == overHalfAt ? "stayed" : "moved");
        Steps.end();
    }
}
