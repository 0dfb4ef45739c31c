package dev.tenure.recording.event;

/**
 * A sample was found in the old generation.
 *
 * @param collection the one that moved it; for {@link Route#DIRECT}, the last one before its birth
 * @param age the young collections that it had survived before
 * @param aliveAt as in {@link Death}. In version 1 it may be below {@code collection}: the agent's own reference may
 *     then have kept a dead object alive.
 */
public record Promotion(int sample, int collection, Route route, int age, int aliveAt) implements Event {

    /** The order is part of the format. */
    public enum Route {
        /** By a young collection. */
        COPIED,
        /** By a full collection. */
        COMPACTED,
        /** It was allocated there. */
        DIRECT
    }
}
