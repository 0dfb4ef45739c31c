package dev.tenure.lab.bench;

import java.util.Locale;

/** Whether a JVM did what a claim predicts. */
public enum Verdict {
    HOLDS,
    DIFFERS,
    /** The JVM lacks what the claim is about, or the means to observe it. */
    NOT_APPLICABLE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
