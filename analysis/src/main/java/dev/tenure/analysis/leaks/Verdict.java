package dev.tenure.analysis.leaks;

import java.util.Locale;

/** The worst first. */
public enum Verdict {
    LEAK,
    NOT_ENOUGH_EVIDENCE,
    NO_LEAK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
