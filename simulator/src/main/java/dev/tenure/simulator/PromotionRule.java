package dev.tenure.simulator;

import java.util.Locale;

/** The ways into the old generation. */
public enum PromotionRule {
    AGE_THRESHOLD("They survive as many young collections as MaxTenuringThreshold allows."),
    DYNAMIC_THRESHOLD("The collector lowers the tenuring threshold, so they are promoted before the maximum age."),
    SURVIVOR_OVERFLOW("Survivor space is too small for all that survives, so they are promoted whatever their age."),
    TOO_LARGE("They are too large for eden, so they are allocated in the old generation."),
    HUMONGOUS("They take over half of a G1 region, so they are allocated in old regions of their own."),
    FULL_COMPACTION("A full collection moves all that is live into the old generation, whatever its age.");

    private final String sentence;

    PromotionRule(String sentence) {
        this.sentence = sentence;
    }

    /** The rule in plain words, said of the objects that it moves. */
    public String sentence() {
        return sentence;
    }

    /** Whether its bytes count as {@code directToOldBytes}, and not as {@code promotedBytes}. */
    public boolean isDirect() {
        return this == TOO_LARGE || this == HUMONGOUS || this == FULL_COMPACTION;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
