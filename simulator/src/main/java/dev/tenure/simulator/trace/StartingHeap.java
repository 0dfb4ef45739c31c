package dev.tenure.simulator.trace;

/**
 * What the heap held when the clock started. No sample stands for these bytes.
 *
 * @param live how many of them are still live, over the clock; those in old are taken to live longest
 * @param committedBytes the size that the heap of a running JVM had reached; 0 for one that has just started
 */
public record StartingHeap(long oldBytes, long survivorBytes, long edenBytes, Curve live, long committedBytes) {
    public static final StartingHeap EMPTY = new StartingHeap(0, 0, 0);

    /** A heap whose old and survivor bytes stay live, and whose eden is garbage. */
    public StartingHeap(long oldBytes, long survivorBytes, long edenBytes) {
        this(oldBytes, survivorBytes, edenBytes, Curve.constant((double) (oldBytes + survivorBytes)), 0);
    }

    public boolean isRunning() {
        return committedBytes > 0;
    }
}
