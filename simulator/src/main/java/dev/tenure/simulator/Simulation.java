package dev.tenure.simulator;

import java.util.List;

/**
 * The result of replaying one trace.
 *
 * @param forcedFullCollections those that {@code System.gc()} did not ask for
 * @param reached the clock at which it ended: the trace's length, unless memory ran out or it was given up
 * @param promotions by site and rule, the most first; empty with {@link Detail#TOTALS}
 * @param collections in order; empty unless {@link Detail#COLLECTIONS} was asked for
 */
public record Simulation(
        Totals totals,
        long forcedFullCollections,
        double longestPauseMillis,
        long reached,
        List<Promotion> promotions,
        List<SimulatedCollection> collections) {

    /** How much a simulation keeps. Each level includes those before it. */
    public enum Detail {
        TOTALS,
        SITES,
        COLLECTIONS
    }
}
