package dev.tenure.analysis.diff;

/**
 * One figure in two recordings.
 *
 * @param noise the largest difference that chance explains
 */
public record Change(long before, long after, long noise) {
    public long bytes() {
        return after - before;
    }

    public boolean isSignificant() {
        return Math.abs(bytes()) > noise;
    }

    /** Whether it grew beyond the noise, and by more than this share of what it was. */
    public boolean exceeds(double share) {
        return isSignificant() && bytes() > share * before;
    }
}
