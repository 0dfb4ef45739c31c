package dev.tenure.demo.lab;

/**
 * What does not fit in the survivor space goes to old, however young it is. The choice is made object by object, so
 * small objects are split between the two, and one large array goes whole.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m}, with no argument and with {@code array}.
 */
public final class Overflow {
    public static void main(String[] args) {
        Steps.begin();
        if (args.length == 0) {
            Steps.keepPieces(6 * Heap.MB);
        } else {
            Steps.keepArray(6 * Heap.MB);
        }
        long old = Heap.old().getUsed();
        Steps.fillEden();
        Report.say("survivor KB", Heap.survivor().getUsed() / Heap.KB);
        Report.say("promoted KB", (Heap.old().getUsed() - old) / Heap.KB);
        Steps.end();
    }
}
