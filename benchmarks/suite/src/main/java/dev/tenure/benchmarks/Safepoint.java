package dev.tenure.benchmarks;

import java.util.List;
import java.util.regex.Pattern;

/**
 * One line of {@code -Xlog:safepoint}.
 *
 * @param millis the whole pause, with the time that it took to stop the threads
 */
record Safepoint(String operation, double millis) {
    private static final Pattern LINE = Pattern.compile("Safepoint \"(\\w+)\".*Total: (\\d+) ns");

    /** The names are those of JDK 17 to 25. JDK 21 gives the prefix X to the ZGC that has no generations. */
    private static final Pattern ROUTINE_COLLECTION = Pattern.compile(String.join(
            "|",
            "(Gen|Serial|Parallel|G1)CollectForAllocation",
            "ParallelGCFailedAllocation",
            "G1(Concurrent|PauseRemark|PauseCleanup)",
            "[XZ](MarkStart|MarkEnd|RelocateStart)\\w*",
            "Shenandoah(Init|Final|Degenerated)\\w*"));

    static List<Safepoint> parse(String log) {
        return LINE.matcher(log)
                .results()
                .map(line -> new Safepoint(line.group(1), Long.parseLong(line.group(2)) / 1e6))
                .toList();
    }

    /**
     * Whether this is a collection that allocation brought on, or a pause of a concurrent cycle. A collection that
     * was requested, or was needed for metaspace, is not routine, as a tool may have caused it.
     */
    boolean isRoutineCollection() {
        return ROUTINE_COLLECTION.matcher(operation).matches();
    }
}
