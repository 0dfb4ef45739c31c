package dev.tenure.analysis.explain;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Tally;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.Spaces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One recorded collection, step by step.
 *
 * @param count how many the recording has
 * @param threshold the tenuring threshold that it applied, or -1
 * @param promotedBytes measured; 0 for a mixed or full collection, where it cannot be
 * @param moved estimated from the samples that it moved to old
 * @param rules the collector's decisions that the measurements show
 */
public record CollectionWalk(
        Collection collection,
        int count,
        boolean census,
        @Nullable Spaces before,
        @Nullable Spaces after,
        int threshold,
        int maxThreshold,
        long promotedBytes,
        long humongousFreedBytes,
        Tally moved,
        List<Mover> movers,
        List<Rule> rules) {

    /** The bytes that one line had moved to old, by one rule and at one age. */
    public record Mover(Frame caller, PromotionRule rule, int age, Estimate bytes) {}

    public static CollectionWalk of(RecordedRun run, int number) {
        return of(run, List.of(number)).get(0);
    }

    /** Of several collections, in one pass over the samples. */
    public static List<CollectionWalk> of(RecordedRun run, List<Integer> numbers) {
        SampleTable samples = run.recording().samples();
        Map<Integer, IntStream.Builder> moved = new LinkedHashMap<>();
        numbers.forEach(number -> moved.put(number, IntStream.builder()));
        for (int sample = 0; sample < samples.count(); sample++) {
            boolean copied = samples.route(sample) != null && samples.route(sample) != Promotion.Route.DIRECT;
            IntStream.Builder group = copied ? moved.get(run.history().promotingCollection(sample)) : null;
            if (group != null) {
                group.add(sample);
            }
        }
        List<CollectionWalk> walks = new ArrayList<>();
        moved.forEach((number, group) -> walks.add(of(run, number, group.build().toArray())));
        return walks;
    }

    private static CollectionWalk of(RecordedRun run, int number, int[] moved) {
        CollectionHistory history = run.history();
        Collection collection = find(run, number);
        Fates fates = new Fates(run);
        List<Mover> movers = movers(run, fates, moved);
        return new CollectionWalk(
                collection,
                history.count(),
                history.isCensus(number),
                history.before(number),
                history.after(number),
                history.threshold(number),
                history.maxThreshold(),
                history.promotedBytes(number),
                history.humongousFreed(number),
                fates.tally(moved),
                movers,
                rules(run, number, movers));
    }

    private static Collection find(RecordedRun run, int number) {
        String name = run.recording().name();
        int count = run.history().count();
        if (count == 0) {
            throw new AnalysisException(name + " has no young or full collection to walk through. Leave out --gc.");
        }
        if (number < 1 || number > count) {
            throw new AnalysisException(
                    name + " has no collection " + number + ". Choose one from 1 to " + count + ".");
        }
        Collection collection = run.history().get(number);
        if (collection == null) {
            throw new AnalysisException("The JVM's report of collection " + number + " was lost. Choose another.");
        }
        return collection;
    }

    private static List<Mover> movers(RecordedRun run, Fates fates, int[] moved) {
        SampleTable samples = run.recording().samples();
        Map<Mover, Estimate.Sum> sums = new LinkedHashMap<>();
        for (int sample : moved) {
            Mover key = new Mover(
                    run.sites().key(run.sites().of(sample)).caller(),
                    Objects.requireNonNull(fates.rule(sample)),
                    samples.promotionAge(sample),
                    Estimate.ZERO);
            sums.computeIfAbsent(key, mover -> new Estimate.Sum()).add(samples.size(sample), samples.weight(sample), 1);
        }
        List<Mover> movers = new ArrayList<>();
        sums.forEach((key, sum) -> movers.add(new Mover(key.caller(), key.rule(), key.age(), sum.estimate())));
        movers.sort(Comparator.comparingLong(mover -> -mover.bytes().bytes()));
        return List.copyOf(movers);
    }

    private static List<Rule> rules(RecordedRun run, int number, List<Mover> movers) {
        CollectionHistory history = run.history();
        List<Rule> rules = new ArrayList<>();
        int threshold = history.threshold(number);
        if (!history.is(number, Collection.Kind.FULL) && threshold >= 0 && threshold < history.maxThreshold()) {
            rules.add(
                    run.recording().collector() == GarbageCollector.PARALLEL
                            ? Rule.ADAPTIVE_THRESHOLD
                            : Rule.DYNAMIC_THRESHOLD);
        }
        if (movers.stream().anyMatch(mover -> mover.rule() == PromotionRule.SURVIVOR_OVERFLOW)) {
            rules.add(Rule.SURVIVOR_OVERFLOW);
        }
        if (wasRefused(history, number) || wasRefused(history, number - 1)) {
            rules.clear();
            rules.add(Rule.YOUNG_GUARANTEE);
        }
        if (history.humongousFreed(number) > 0) {
            rules.add(Rule.EAGER_RECLAIM);
        }
        if (history.is(number, Collection.Kind.MIXED)) {
            rules.add(Rule.MIXED_CANDIDATES);
        }
        if (run.recording().all(Inspection.class).stream()
                .anyMatch(seen -> seen.scope() == Inspection.Scope.MARKING && seen.collection() == number)) {
            rules.add(Rule.MARKING_START);
        }
        if (Objects.requireNonNull(history.get(number)).cause().startsWith("Metadata")) {
            rules.add(Rule.METASPACE_THRESHOLD);
        }
        return List.copyOf(rules);
    }

    /** Serial counts a young collection that it refused to run. Nothing moves in it, and a full one follows. */
    private static boolean wasRefused(CollectionHistory history, int number) {
        return history.is(number, Collection.Kind.YOUNG)
                && number < history.count()
                && history.is(number + 1, Collection.Kind.FULL)
                && history.before(number) != null
                && Objects.equals(history.before(number), history.after(number));
    }
}
