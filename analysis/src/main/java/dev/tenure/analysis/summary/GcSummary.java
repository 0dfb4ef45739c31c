package dev.tenure.analysis.summary;

import static dev.tenure.analysis.Units.known;

import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.diagnosis.Floor;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.history.Source;
import dev.tenure.simulator.PromotionRule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a history of collections adds up to. What its source does not show is null.
 *
 * @param byCause the events by name and cause, the most time first
 * @param byRule what young collections promoted, by rule, the most bytes first
 * @param failures the collections that failed, by what went wrong
 * @param longest the pauses that stopped the application longest
 * @param timeline all events, or of very many the most notable in each stretch
 * @param floors what the heap held after each collection of old, in the JVM's latest run
 */
public record GcSummary(
        Source source,
        Jvm jvm,
        Extent extent,
        long youngCollections,
        long fullCollections,
        long concurrentCycles,
        @Nullable Long allocatedBytes,
        @Nullable Long promotedBytes,
        @Nullable Long directToOldBytes,
        @Nullable Pauses pauses,
        List<Group> byCause,
        List<RuleShare> byRule,
        List<Group> failures,
        List<LongPause> longest,
        List<GcEvent> timeline,
        List<Floor> floors,
        boolean hasThresholds,
        Diagnosis diagnosis) {

    /**
     * The JVM that had the collections.
     *
     * @param collectors more than one only if it was restarted with another
     * @param collector the latest of them
     * @param flags the memory flags that it was given, where the source has them
     * @param legacy whether it wrote a log in the format of JDK 8 and older
     */
    public record Jvm(
            List<GarbageCollector> collectors,
            GarbageCollector collector,
            @Nullable String version,
            @Nullable Long maxHeapBytes,
            @Nullable Long initialHeapBytes,
            @Nullable Long memoryBytes,
            List<String> flags,
            boolean legacy) {
        /** One that ran once. */
        public static Jvm of(
                GarbageCollector collector,
                @Nullable String version,
                long maxHeapBytes,
                long initialHeapBytes,
                long memoryBytes,
                List<String> flags) {
            return new Jvm(
                    collector == GarbageCollector.UNKNOWN ? List.of() : List.of(collector),
                    collector,
                    version,
                    known(maxHeapBytes),
                    known(initialHeapBytes),
                    known(memoryBytes),
                    flags,
                    false);
        }

        public @Nullable String collectorNames() {
            return collectors.isEmpty()
                    ? null
                    : collectors.stream().map(Object::toString).collect(Collectors.joining(", "));
        }
    }

    /**
     * How much the source covers, and what was wrong with it.
     *
     * @param runs how many times the JVM was started
     * @param brokenLines the pieces of pauses that could not be read, so that the totals are too low
     * @param stepsBack how often the numbers went back although the JVM was not seen to start
     * @param lostEnd whether a part at the end could not be read
     */
    public record Extent(
            @Nullable Double spanMillis, int runs, Unknown unknown, long brokenLines, int stepsBack, boolean lostEnd) {
        public static Extent of(double spanMillis, boolean lostEnd) {
            return new Extent(spanMillis > 0 ? spanMillis : null, 1, new Unknown(0, ""), 0, 0, lostEnd);
        }
    }

    public record Group(
            GcEvent.Kind kind, String name, String cause, long count, double totalMillis, double maxMillis) {}

    /** What was promoted by one rule, which is null where the source does not show enough. */
    public record RuleShare(@Nullable PromotionRule rule, long collections, long promotedBytes) {}

    public record Unknown(long lines, String first) {}

    public @Nullable Double spanMillis() {
        return extent.spanMillis();
    }

    /** What could have gone wrong without showing. */
    public List<String> blindSpots() {
        List<String> unseen = new ArrayList<>(source.blindSpots(jvm.collector()));
        if (youngCollections > 0 && promotedBytes == null) {
            unseen.add("an overflow of survivor space");
        }
        return unseen;
    }

    /** The share of the time in which the application ran. */
    public @Nullable Double throughput() {
        Double spanMillis = spanMillis();
        return spanMillis == null || pauses == null ? null : Math.max(0, 1 - pauses.totalMillis() / spanMillis);
    }

    public @Nullable Long allocatedBytesPerSecond() {
        return perSecond(allocatedBytes);
    }

    public @Nullable Long promotedBytesPerSecond() {
        return perSecond(promotedBytes);
    }

    private @Nullable Long perSecond(@Nullable Long bytes) {
        Double spanMillis = spanMillis();
        return bytes == null || spanMillis == null ? null : Math.round(bytes * 1_000.0 / spanMillis);
    }

    /** The logging flags that would show what this log does not, or null if it shows all that a log can. */
    public @Nullable String fullerLogging() {
        boolean complete = spanMillis() != null
                && pauses != null
                && (jvm.collector().isConcurrent()
                        || youngCollections == 0
                        || (promotedBytes != null && hasThresholds));
        if (complete || source != Source.LOG) {
            return null;
        }
        return jvm.legacy()
                ? "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"
                : "-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags";
    }
}
