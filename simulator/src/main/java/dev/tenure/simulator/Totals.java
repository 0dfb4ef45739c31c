package dev.tenure.simulator;

/**
 * What a run comes to, counted as the collectors' MXBeans count: G1's mixed collections are young.
 *
 * @param promotedBytes what young collections copied from young to old, G1's mixed ones left out
 * @param directToOldBytes what got to old otherwise: too large, humongous, or compacted by a full collection
 */
public record Totals(
        long youngCollections,
        long fullCollections,
        long concurrentCycles,
        long promotedBytes,
        long directToOldBytes,
        double pauseMillis,
        boolean outOfMemory) {}
