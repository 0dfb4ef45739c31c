package dev.tenure.simulator.flags;

/** The size of the buffers that threads take from eden. The models fill eden by the byte, and need no more of it. */
public final class Tlabs {
    private Tlabs() {}

    /**
     * The buffer of a thread that allocates as much as each of the others. On average a collection finds a buffer half
     * empty, so the waste target allows twice its share.
     */
    public static long desiredBytes(Settings settings, long edenBytes, long wasteTargetPercent, long threads) {
        long refills = Math.max(2, 100 / (2 * Math.max(1, wasteTargetPercent)));
        long bytes = Alignment.down(edenBytes / (refills * Math.max(1, threads)), 8);
        // A buffer must not be humongous.
        return settings.collector() == Collector.G1
                ? Math.min(bytes, settings.sizes().regionBytes() / 2)
                : bytes;
    }
}
