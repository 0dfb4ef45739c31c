package dev.tenure.cli.log;

import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.gclog.LogSummary;
import dev.tenure.analysis.gclog.LogSummary.Group;
import dev.tenure.analysis.gclog.LogSummary.RuleShare;
import dev.tenure.analysis.history.Pauses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code explain} for a log. */
record LogDocument(
        @Nullable String collector,
        List<Problem> problems,
        Measured measured,
        @Nullable String javaVersion,
        @Nullable Long maxHeapBytes,
        int runs,
        @Nullable Double spanMillis,
        @Nullable Double throughput,
        @Nullable Pauses pauses,
        @Nullable Long allocatedBytes,
        @Nullable Long allocatedBytesPerSecond,
        @Nullable Long promotedBytesPerSecond,
        List<RuleShare> rules,
        List<Group> causes,
        List<Group> failures,
        long unknownLines,
        long brokenLines,
        @Nullable String fullerLogging) {

    /** Totals, of which a log may leave some unknown. None says whether memory ran out. */
    record Measured(
            long youngCollections,
            long fullCollections,
            long concurrentCycles,
            @Nullable Long promotedBytes,
            @Nullable Long directToOldBytes,
            @Nullable Double pauseMillis,
            @Nullable Boolean outOfMemory) {}

    static LogDocument of(LogSummary log) {
        Pauses pauses = log.pauses();
        return new LogDocument(
                log.jvm().collector(),
                log.diagnosis().problems(),
                new Measured(
                        log.youngCollections(),
                        log.fullCollections(),
                        log.concurrentCycles(),
                        log.promotedBytes(),
                        log.directToOldBytes(),
                        pauses == null ? null : pauses.totalMillis(),
                        null),
                log.jvm().version(),
                log.jvm().maxHeapBytes(),
                log.runs(),
                log.spanMillis(),
                log.throughput(),
                pauses,
                log.allocatedBytes(),
                log.allocatedBytesPerSecond(),
                log.promotedBytesPerSecond(),
                log.byRule(),
                log.byCause(),
                log.failures(),
                log.unknown().lines(),
                log.brokenLines(),
                log.fullerLogging());
    }
}
