package dev.tenure.analysis.gclog;

import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.simulator.PromotionRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a GC log adds up to. What the log does not show is null.
 *
 * @param spanMillis the time that it covers, up to its last event
 * @param runs how many times the JVM was started
 * @param fromLaunch whether it begins with the JVM's first collection
 * @param byCause the events by name and cause, the most time first
 * @param byRule the young collections that promoted, by rule, the most bytes first
 * @param failures the collections that failed, by what went wrong
 * @param brokenLines the pieces of pauses that could not be read, so that the totals are too low
 * @param stepsBack how often the numbers went back although the JVM was not seen to start
 * @param timeline all events, or of very many the most notable in each stretch
 */
public record LogSummary(
        Jvm jvm,
        int runs,
        boolean fromLaunch,
        @Nullable Double spanMillis,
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
        List<GcEvent> longest,
        List<GcEvent> timeline,
        boolean hasThresholds,
        Unknown unknown,
        long brokenLines,
        int stepsBack,
        Diagnosis diagnosis) {

    /** The JVM that wrote the log. A legacy log has the format of JDK 8 and older, and alone has the memory flags. */
    public record Jvm(
            @Nullable String collector,
            @Nullable String version,
            @Nullable Long maxHeapBytes,
            @Nullable Long initialHeapBytes,
            @Nullable Long memoryBytes,
            List<String> flags,
            boolean legacy) {
        /** Whether it collects young and old concurrently, so that a log shows no more than its pauses. */
        public boolean isConcurrent() {
            return JvmFacts.ZGC.equals(collector) || JvmFacts.SHENANDOAH.equals(collector);
        }

        public boolean neverCollects() {
            return JvmFacts.EPSILON.equals(collector);
        }
    }

    public record Group(
            GcEvent.Kind kind, String name, String cause, long count, double totalMillis, double maxMillis) {}

    /** The collections that promoted by one rule, which is null where the log does not show enough. */
    public record RuleShare(@Nullable PromotionRule rule, long collections, long promotedBytes) {}

    public record Unknown(long lines, String first) {}

    /** The share of the time in which the application ran. */
    public @Nullable Double throughput() {
        return spanMillis == null || pauses == null ? null : Math.max(0, 1 - pauses.totalMillis() / spanMillis);
    }

    public @Nullable Long allocatedBytesPerSecond() {
        return perSecond(allocatedBytes);
    }

    public @Nullable Long promotedBytesPerSecond() {
        return perSecond(promotedBytes);
    }

    private @Nullable Long perSecond(@Nullable Long bytes) {
        return bytes == null || spanMillis == null ? null : Math.round(bytes * 1_000.0 / spanMillis);
    }

    /** The logging flags that would show what this log does not, or null if it shows all that a log can. */
    public @Nullable String fullerLogging() {
        boolean complete = spanMillis != null
                && pauses != null
                && (jvm.isConcurrent() || youngCollections == 0 || (promotedBytes != null && hasThresholds));
        if (complete) {
            return null;
        }
        return jvm.legacy()
                ? "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"
                : "-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags";
    }
}
