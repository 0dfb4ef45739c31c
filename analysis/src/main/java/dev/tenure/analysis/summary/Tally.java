package dev.tenure.analysis.summary;

import static dev.tenure.analysis.Units.known;

import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.diagnosis.Symptoms;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.summary.GcSummary.Group;
import dev.tenure.analysis.summary.GcSummary.RuleShare;
import dev.tenure.simulator.PromotionRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds up events. It keeps four bytes for each pause, and a bounded amount besides. */
public final class Tally {
    private static final int LONGEST = 5;
    private static final int TIMELINE = 4_000;
    /** HotSpot has a few dozen causes. Only a damaged log has more. */
    private static final int MOST_GROUPS = 200;

    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final Map<List<String>, Group> byCause = new LinkedHashMap<>();
    private final Map<GcEvent.Failure, Group> failures = new LinkedHashMap<>();
    private final Map<String, RuleShare> byRule = new HashMap<>();
    private final List<GcEvent> longest = new ArrayList<>();
    private final Thinned<GcEvent> timeline = new Thinned<>(TIMELINE, GcEvent.NOTABILITY);

    private final Pauses.Builder pauses = new Pauses.Builder();
    private final Symptoms symptoms = new Symptoms();
    private long allocated = -1;
    private long promoted = -1;
    private long direct;
    private boolean hasThresholds;

    public void add(GcEvent event) {
        symptoms.add(event);
        addRequested(event);
    }

    /** Adds an event that Tenure's user asked for, and that so is no symptom of the application's. */
    public void addRequested(GcEvent event) {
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
        if (event.failure() != GcEvent.Failure.NONE) {
            failures.merge(event.failure(), group(event, event.failure().toString()), Tally::merge);
        }
        addPromotion(PromotionRule.SURVIVOR_OVERFLOW, event.rules().overflowBytes());
        addPromotion(
                event.rules().byAge(), event.promotedBytes() - event.rules().overflowBytes());
        allocated = plus(allocated, event.allocatedBytes());
        promoted = plus(promoted, event.promotedBytes());
        direct += event.directToOldBytes();
        hasThresholds |= event.tenuring().maxThreshold() >= 0;
    }

    private void addPromotion(@Nullable PromotionRule rule, long bytes) {
        if (bytes > 0) {
            byRule.merge(
                    String.valueOf(rule),
                    new RuleShare(rule, 1, bytes),
                    (a, b) -> new RuleShare(rule, a.collections() + 1, a.promotedBytes() + bytes));
        }
    }

    private void addPause(GcEvent event) {
        pauses.add(event.millis());
        int rank = longest.size();
        while (rank > 0 && longest.get(rank - 1).stoppedMillis() < event.stoppedMillis()) {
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

    /** Few sources can tell whether the JVM threw an OutOfMemoryError, so false may mean that it is unknown. */
    public GcSummary summary(Source source, GcSummary.Jvm jvm, GcSummary.Extent extent, boolean outOfMemory) {
        Diagnosis.Subject subject = new Diagnosis.Subject(
                jvm.collector(),
                Objects.requireNonNullElse(jvm.maxHeapBytes(), -1L),
                Objects.requireNonNullElse(extent.spanMillis(), Double.NaN),
                outOfMemory);
        return new GcSummary(
                source,
                jvm,
                extent,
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
                longest.stream().map(event -> LongPause.of(event, source)).toList(),
                timeline.items(),
                symptoms.floors(),
                hasThresholds,
                Diagnosis.of(symptoms, subject));
    }

    private @Nullable Pauses pauses() {
        // ZGC's plain log has its cycles, but not their pauses.
        Pauses all = pauses.build();
        return all.count() == 0 && count(Kind.CYCLE) > 0 ? null : all;
    }

    private long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }
}
