package dev.tenure.simulator.flags;

/** The sizes that tutorials give. */
public final class Textbook {
    public static final long TENURING_THRESHOLD = 15;
    public static final long IHOP_PERCENT = 45;

    private Textbook() {}

    /** Serial's defaults in a fixed heap are the textbook's proportions. Metaspace never causes a collection. */
    public static Settings settings(Settings real, long heapBytes) {
        long heap = Math.max(heapBytes, 2 * Alignment.MB);
        Flags flags = Flags.of("-XX:+UseSerialGC", "-Xms" + heap, "-Xmx" + heap, "-XX:MetaspaceSize=1t");
        return Settings.of(flags, real.jdk(), real.machine());
    }

    public static long initialHeap(long memoryBytes) {
        return memoryBytes / 64;
    }

    public static long maxHeap(long memoryBytes) {
        return memoryBytes / 4;
    }

    public static long tlab(long edenBytes) {
        return edenBytes / 100;
    }

    public static long region(long heapBytes) {
        return heapBytes / 2048;
    }
}
