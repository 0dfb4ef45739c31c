package dev.tenure.demo.lab;

/**
 * A young collection that finds no room in old is costly to undo. So the JVM first asks whether old could take what
 * young collections have promoted on average. If not, it runs a full collection instead.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms60m -Xmx60m -Xmn40m -XX:MaxTenuringThreshold=0}: old has 20 MB, and all that
 * survives is promoted at once.
 */
public final class PromotionGuarantee {
    public static void main(String[] args) {
        Steps.begin();
        Steps.keepPieces(14 * Heap.MB);
        Steps.systemGc();
        long full = Heap.fullCollections();
        int young = 0;
        long free = 0;
        while (young < 8 && Heap.fullCollections() == full) {
            free = Heap.old().getMax() - Heap.old().getUsed();
            Steps.keepPieces(2 * Heap.MB);
            Steps.fillEden();
            young += Heap.fullCollections() == full ? 1 : 0;
        }
        Steps.end();
        Report.say("became full", Heap.fullCollections() > full);
        Report.say("young collections first", young);
        Report.say("old KB free then", free / Heap.KB);
    }
}
