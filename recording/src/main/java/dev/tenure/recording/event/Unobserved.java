package dev.tenure.recording.event;

/**
 * Something that the agent tried at its start and could not observe in this JVM, although its collector shows it.
 *
 * @param reason a clause that follows "because"
 */
public record Unobserved(Aspect aspect, String reason) implements Event {
    /** The order is part of the format. */
    public enum Aspect {
        /** Deaths, ages and promotion of samples. */
        SURVIVAL,
        /** The causes of collections, tenuring thresholds, ages, and pauses to better than a millisecond. */
        COLLECTION_DETAILS,
        /** Pauses to better than a millisecond. */
        SHORT_PAUSES
    }
}
