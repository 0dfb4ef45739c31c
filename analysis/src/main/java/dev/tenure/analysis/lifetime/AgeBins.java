package dev.tenure.analysis.lifetime;

import dev.tenure.simulator.trace.Trace;

/**
 * Ages in bins of equal width on a logarithmic scale, up to the length of the run, and one more for "never". A
 * <i>position</i> is a bin's index plus the fraction of it that lies below the age.
 */
public final class AgeBins {
    static final int FINITE = 70;
    public static final int COUNT = FINITE + 1;

    private static final double FIRST = 64 << 10;

    private final double logRatio;

    public AgeBins(long runLength) {
        logRatio = Math.log(Math.max(2, runLength / FIRST)) / (FINITE - 1);
    }

    public double position(long age) {
        return age <= FIRST ? Math.max(0, age / FIRST) : Math.min(FINITE, 1 + Math.log(age / FIRST) / logRatio);
    }

    /** {@link Trace#NEVER} in the last bin. */
    public long age(double position) {
        if (position >= FINITE) {
            return Trace.NEVER;
        }
        return (long) (position <= 1 ? position * FIRST : FIRST * Math.exp((position - 1) * logRatio));
    }
}
