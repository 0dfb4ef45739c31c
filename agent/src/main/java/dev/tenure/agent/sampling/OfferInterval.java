package dev.tenure.agent.sampling;

/**
 * The mean bytes between the allocations that the JVM offers. An offer costs about a microsecond even if it is passed
 * over, which adds up in a program that does little but allocate. So the interval widens when the samples are much
 * further apart than the offers.
 *
 * <p>That happens only while nearly all bytes are in small objects. Each large array matters to the collectors' models,
 * and before JDK 25 the JVM's sampler miscounts around large arrays at any wider interval than the usual one.
 */
public final class OfferInterval {
    public static final long USUAL = 64 << 10;

    private static final long WIDEST = 512 << 10;

    /** A smaller object is hardly ever allocated outside a thread's buffer, which is what the JVM miscounts. */
    static final long LARGE = 8 << 10;

    private static final double MOST_LARGE_SHARE = 0.02;

    /** How much of the past each adjustment remembers. */
    private static final double MEMORY = 0.75;

    private final long least;
    private final long most;
    private volatile long bytes;
    private double largeBytes;
    private double allBytes;

    /** An interval below the usual one is the user's choice, and stays. */
    OfferInterval(long least, boolean mayWiden) {
        this.least = least;
        most = mayWiden && least == USUAL ? WIDEST : least;
        bytes = least;
    }

    long bytes() {
        return bytes;
    }

    void count(long size, long weight) {
        largeBytes += size >= LARGE ? weight : 0;
        allBytes += weight;
    }

    /**
     * Takes the least interval at which any kind is sampled. Each thread's next offer still comes at the old interval, so
     * this widens in small steps.
     */
    void adjust(double sampled) {
        if (largeBytes > MOST_LARGE_SHARE * allBytes) {
            bytes = least;
        } else if (sampled < bytes) {
            bytes = Math.max(least, bytes / 2);
        } else if (sampled >= 2.5 * bytes) {
            bytes = Math.min(most, 2 * bytes);
        }
        largeBytes *= MEMORY;
        allBytes *= MEMORY;
    }
}
