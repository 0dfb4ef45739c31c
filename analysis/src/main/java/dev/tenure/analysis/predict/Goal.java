package dev.tenure.analysis.predict;

import java.util.Locale;

/** What {@link Tuning} looks for. */
public enum Goal {
    /** The smallest heap with no full collection, and pauses under {@link #PAUSE_SHARE} of the time. */
    MIN_HEAP,
    /** The least time in pauses. */
    THROUGHPUT,
    /** The shortest longest pause. */
    PAUSE;

    public static final double PAUSE_SHARE = 0.05;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
