package dev.tenure.analysis.gclog;

import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.diagnosis.Symptoms;
import dev.tenure.analysis.gclog.LogSummary.Group;
import dev.tenure.analysis.gclog.LogSummary.RuleShare;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Pauses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up events. It keeps four bytes for each pause, and a bounded amount besides. */
final class Tally {
    private static final int LONGEST = 5;
    private static final int TIMELINE = 4_000;
    /** HotSpot has a few dozen causes. Only a damaged log has more. */
    private static final int MOST_GROUPS = 200;

    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final Map<List<String>, Group> byCause = new LinkedHashMap<>();
    private final Map<String, Group> failures = new LinkedHashMap<>();
    private final Map<String, RuleShare> byRule = new HashMap<>();
    private final List<GcEvent> longest = new ArrayList<>();
    private final Thinned<GcEvent> timeline = new Thinned<>(TIMELINE, GcEvent.NOTABILITY);

    private final Pauses.Builder pauses = new Pauses.Builder();
    private final Symptoms symptoms = new Symptoms();
    private long allocated = -1;
    private long promoted = -1;
    private long direct;
    private boolean hasThresholds;

    void add(GcEvent event) {
        symptoms.add(event);
        counts.merge(event.kind(), 1L, Long::sum);
        if (event.kind() != Kind.STALL) {
            timeline.add(event);
        }
        if (event.kind().isPause()) {
            addPause(event);
        }
        List<String> key = List.of(event.name(), event.cause());
        if (event.kind() != Kind.CLEANUP && (byCause.size() < MOST_GROUPS || byCause.containsKey(key))) {
            byCause.merge(key, group(event, event.cause()), Tally::merge);
        }
        if (!event.failure().isEmpty()) {
            failures.merge(event.failure(), group(event, event.failure()), Tally::merge);
        }
        if (event.promotedBytes() > 0) {
            byRule.merge(
                    String.valueOf(event.rule()),
                    new RuleShare(event.rule(), 1, event.promotedBytes()),
                    (a, b) -> new RuleShare(a.rule(), a.collections() + 1, a.promotedBytes() + b.promotedBytes()));
        }
        allocated = plus(allocated, event.allocatedBytes());
        promoted = plus(promoted, event.promotedBytes());
        direct += event.directToOldBytes();
        hasThresholds |= event.tenuring().maxThreshold() >= 0;
    }

    private void addPause(GcEvent event) {
        pauses.add(event.millis());
        int rank = longest.size();
        while (rank > 0 && longest.get(rank - 1).millis() < event.millis()) {
            rank--;
        }
        if (rank < LONGEST) {
            longest.add(rank, event);
            longest.subList(Math.min(LONGEST, longest.size()), longest.size()).clear();
        }
    }

    /** Adds sizes of which either may be unknown. */
    private static long plus(long sum, long bytes) {
        return bytes < 0 ? sum : Math.max(0, sum) + bytes;
    }

    private static Group group(GcEvent event, String cause) {
        return new Group(event.kind(), event.name(), cause, 1, event.millis(), event.millis());
    }

    private static Group merge(Group a, Group b) {
        double max = Math.max(a.maxMillis(), b.maxMillis());
        return new Group(
                a.kind(), a.name(), a.cause(), a.count() + 1, Pauses.toMicros(a.totalMillis() + b.totalMillis()), max);
    }

    LogSummary summary(JvmFacts jvm, LogClock clock, LogSummary.Unknown unknown, long brokenLines) {
        return new LogSummary(
                new LogSummary.Jvm(
                        jvm.collectors.isEmpty() ? null : String.join(", ", jvm.collectors),
                        jvm.version.isEmpty() ? null : jvm.version,
                        known(jvm.maxHeapBytes),
                        known(jvm.initialHeapBytes),
                        known(jvm.memoryBytes),
                        jvm.flags,
                        jvm.legacy),
                clock.runs(),
                clock.fromLaunch(),
                clock.now() > 0 ? clock.now() : null,
                count(Kind.YOUNG) + count(Kind.MIXED),
                count(Kind.FULL),
                count(Kind.REMARK) + count(Kind.CYCLE),
                known(allocated),
                known(promoted),
                promoted < 0 ? null : direct,
                pauses(),
                byCause.values().stream()
                        .sorted(Comparator.comparing(
                                        (Group group) -> !group.kind().isPause())
                                .thenComparingDouble(group -> -group.totalMillis()))
                        .toList(),
                byRule.values().stream()
                        .sorted(Comparator.comparingLong(share -> -share.promotedBytes()))
                        .toList(),
                List.copyOf(failures.values()),
                List.copyOf(longest),
                timeline.items(),
                hasThresholds,
                unknown,
                brokenLines,
                clock.stepsBack(),
                Diagnosis.of(symptoms, new Diagnosis.Subject(jvm.collector, jvm.maxHeapBytes, clock.now(), false)));
    }

    private @Nullable Pauses pauses() {
        // ZGC's plain log has its cycles, but not their pauses.
        Pauses all = pauses.build();
        return all.count() == 0 && count(Kind.CYCLE) > 0 ? null : all;
    }

    private long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    private static @Nullable Long known(long bytes) {
        return bytes < 0 ? null : bytes;
    }
}
