package dev.tenure.recording.event;

/**
 * The agent looked at its samples. Those in view that have no {@link Death} were alive at the collection.
 *
 * @param oldSince for the old generation: only samples found there by this collection are in view
 */
public record Inspection(Scope scope, int collection, int oldSince) implements Event {

    /** The order is part of the format. */
    public enum Scope {
        /** Young samples and humongous arrays of primitives, after a young collection. */
        YOUNG,
        /** All samples, after a full collection. */
        FULL,
        /** Old samples, after concurrent marking that began in the collection. */
        MARKING
    }
}
