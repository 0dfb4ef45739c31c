package dev.tenure.recording.event;

import java.util.List;

/**
 * One run of a collector, from its MXBean and its counters.
 *
 * @param number the collection number; for the concurrent kinds, that of the last collection before
 * @param cause as the JVM words it; "Remark" or "Cleanup" for those pauses of G1
 * @param micros how long it took
 * @param before empty when the JVM does not report the pools, or ran the collector again before they were read
 * @param threshold the tenuring threshold that the JVM's counter showed afterwards, or -1
 * @param ageTable survivor bytes afterwards, from age 1 up; empty when unknown
 * @param agentBytes what the agent itself has allocated so far
 * @param oldRegionBytes what G1's old regions held afterwards, the humongous ones left out; or -1
 * @param bean the index of its MXBean in {@link Start#collectorBeans}, which tells minor cycles from major; or -1
 */
public record Collection(
        Kind kind,
        int number,
        String cause,
        long startMillis,
        long micros,
        List<Pool> before,
        List<Pool> after,
        int threshold,
        long[] ageTable,
        long agentBytes,
        long oldRegionBytes,
        int bean)
        implements Event {

    public static final String REMARK = "Remark";
    public static final String CLEANUP = "Cleanup";
    public static final String PERIODIC = "G1 Periodic Collection";
    public static final String UNKNOWN_CAUSE = "unknown";

    /** The order is part of the format. */
    public enum Kind {
        YOUNG,
        /** A young collection that also evacuated old regions. */
        MIXED,
        FULL,
        /** A pause within a concurrent cycle. */
        CONCURRENT_PAUSE,
        /** A whole concurrent cycle: its time is not a pause. */
        CONCURRENT_CYCLE;

        public boolean isNumbered() {
            return this == YOUNG || this == MIXED || this == FULL;
        }
    }
}
