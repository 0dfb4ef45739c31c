package dev.tenure.agent.gc;

/**
 * What the JVM said of its collectors at one moment between two pauses.
 *
 * @param tallies in the order of {@link Collectors#all}; a collector that has not run since keeps its earlier one
 * @param oldUsedAfter G1's old pool after the last pause that touched it
 */
record Reading(
        long millis,
        Collector.Tally[] tallies,
        String cause,
        int threshold,
        long[] ageTable,
        long oldRegionBytes,
        long oldUsedAfter,
        long agentBytes) {}
