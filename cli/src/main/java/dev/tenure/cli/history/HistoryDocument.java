package dev.tenure.cli.history;

import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.jfr.PromotedTypes;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.GcSummary.Group;
import dev.tenure.analysis.summary.GcSummary.RuleShare;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code explain} for a GC log or a JFR file. */
record HistoryDocument(
        @Nullable String collector,
        List<Problem> problems,
        List<String> blindSpots,
        Measured measured,
        @Nullable String javaVersion,
        @Nullable Long maxHeapBytes,
        int runs,
        @Nullable Double spanMillis,
        @Nullable Double throughput,
        @Nullable Pauses pauses,
        List<PauseJson> longestPauses,
        @Nullable Long allocatedBytes,
        @Nullable Long allocatedBytesPerSecond,
        @Nullable Long promotedBytesPerSecond,
        List<RuleShare> rules,
        @Nullable List<PromotedTypes.Type> promotedTypes,
        List<Group> causes,
        List<Group> failures,
        long unknownLines,
        long brokenLines,
        boolean cutShort,
        @Nullable String fullerLogging) {

    static HistoryDocument of(Jfr read) {
        GcSummary log = read.summary();
        Pauses pauses = log.pauses();
        return new HistoryDocument(
                log.jvm().collectorNames(),
                log.diagnosis().problems(),
                log.blindSpots(),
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
                log.extent().runs(),
                log.spanMillis(),
                log.throughput(),
                pauses,
                PauseJson.longest(log),
                log.allocatedBytes(),
                log.allocatedBytesPerSecond(),
                log.promotedBytesPerSecond(),
                log.byRule(),
                read.promotedTypes().isEmpty() ? null : read.promotedTypes(),
                log.byCause(),
                log.failures(),
                log.extent().unknown().lines(),
                log.extent().brokenLines(),
                log.extent().lostEnd(),
                log.fullerLogging());
    }
}
