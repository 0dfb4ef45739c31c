package dev.tenure.analysis.predict;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.predict.Search.Find;
import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The best flags found for a goal.
 *
 * @param met false if no heap up to the maximum meets {@link Goal#MIN_HEAP}; the candidates then pause least in it
 * @param candidates each collector's best, the best first
 * @param now the model's account of the recorded settings
 * @param callsSystemGc whether the program asks for full collections, which the goal does not count
 */
public record Tuning(
        Goal goal,
        long maxHeap,
        boolean met,
        List<Prediction> candidates,
        Prediction now,
        boolean callsSystemGc,
        Caveats caveats) {

    /**
     * Searches.
     *
     * @param target gives the JDK, the machine, and the flags that have nothing to do with dividing the heap
     */
    public static Tuning of(Predictor predictor, Settings target, Goal goal, long maxHeap, List<Collector> collectors) {
        Trace trace = predictor.traces().draw(0);
        Search search = new Search(predictor, base(target, trace));
        List<Settings> found = goal == Goal.MIN_HEAP
                ? ranked(collectors, collector -> search.smallestHeap(collector, maxHeap))
                : List.of();
        boolean met = goal != Goal.MIN_HEAP || !found.isEmpty();
        if (found.isEmpty()) {
            found = ranked(collectors, collector -> search.bestShape(collector, goal, maxHeap));
        }
        if (found.isEmpty()) {
            throw new AnalysisException("in a heap of " + Flags.size(maxHeap)
                    + " the program may run out of memory, whatever the flags. Raise --max-heap.");
        }
        List<Settings> all = new ArrayList<>(found);
        all.add(predictor.recorded());
        List<Prediction> predictions = predictor.predict(all);
        return new Tuning(
                goal,
                maxHeap,
                met,
                predictions.subList(0, found.size()),
                predictions.get(found.size()),
                trace.explicitCollections().length > 0 && !target.flags().isOn(Flag.DisableExplicitGC),
                Caveats.of(predictor, predictions.get(0)));
    }

    public Prediction best() {
        return candidates.get(0);
    }

    /** Whether the best flags have no full collection only because the recording ends before old fills. */
    public boolean defersFullCollection() {
        Collector collector = best().settings().collector();
        boolean onlyFullsEmptyOld = collector == Collector.SERIAL || collector == Collector.PARALLEL;
        return onlyFullsEmptyOld
                && best().predicted().fullCollections() == 0
                && best().predicted().promotedBytes() > 0;
    }

    /** The heap that a search may use when none is named: the present one, or for the smallest, most of the machine. */
    public static long defaultMaxHeap(Settings target, Goal goal) {
        long present = target.sizes().maxHeap();
        long machine = Alignment.down(target.machine().memoryBytes() / 4 * 3, 2 * MB);
        // Past 32 GB objects grow, so a larger heap holds less.
        return goal == Goal.MIN_HEAP
                ? Math.min(machine, Math.max(present, 31 * Alignment.GB))
                : Math.min(present, machine);
    }

    /** With a metaspace threshold that the program does not pass, as passing it costs a collection under any flags. */
    private static Settings base(Settings target, Trace trace) {
        Flags kept = target.flags().withoutHeapTuning();
        long metaspace = (long) (1.25 * trace.metaspaceBytes().max());
        if (metaspace > kept.get(Flag.MetaspaceSize)) {
            long size = Math.min(Alignment.up(metaspace, 16 * MB), kept.get(Flag.MaxMetaspaceSize));
            kept = kept.replacedBy(Flags.of("-XX:MetaspaceSize=" + Flags.size(size)));
        }
        return Settings.of(kept, target.jdk(), target.machine());
    }

    private static List<Settings> ranked(List<Collector> collectors, Function<Collector, Optional<Find>> best) {
        return collectors.parallelStream()
                .map(best)
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingDouble(Find::cost))
                .map(Find::settings)
                .toList();
    }
}
