package dev.tenure.demo.lab;

/**
 * A thread takes a piece of eden for itself, its TLAB, and allocates there without a lock. The JVM counts the whole
 * piece as used at once, so free memory falls in steps of one TLAB.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms600m -Xmx600m}. Then add {@code -XX:TLABWasteTargetPercent=10}.
 */
public final class TlabSize {
    public static void main(String[] args) {
        long eden = Heap.eden().getCommitted();
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.freeMemory();
        while (runtime.freeMemory() == free) {
            Heap.sink = new byte[128];
        }
        long step = free - runtime.freeMemory();
        Report.say("TLAB KB", step / Heap.KB);
        Report.say("eden KB", eden / Heap.KB);
    }
}
