package dev.tenure.demo.lab;

/**
 * Sweeping frees dead objects where they lie. When no gap is large enough for a new object, CMS stops the program and
 * compacts old with one thread, however much is free in all.
 *
 * <p>Run on JDK 8 or 11 with {@code -XX:+UseConcMarkSweepGC -Xms72m -Xmx72m -Xmn8m -XX:MaxTenuringThreshold=0
 * -XX:+ExplicitGCInvokesConcurrent -verbose:gc}.
 */
public final class CmsFragmentation {
    public static void main(String[] args) {
        Heap.requireCollector("CMS");
        byte[][] blocks = Heap.pieces(54 * Heap.MB, 8 * Heap.KB);
        Heap.fillEden();
        for (int i = 0; i < blocks.length; i += 2) {
            blocks[i] = null;
        }
        // A cycle that was already running may have marked the dropped blocks.
        System.gc();
        System.gc();
        Report.say("old MB free", (Heap.old().getCommitted() - Heap.old().getUsed()) / Heap.MB);
        Heap.sink = new byte[16 * Heap.MB];
        Report.say("blocks kept", blocks.length / 2);
    }
}
