package dev.tenure.analysis.predict;

import static dev.tenure.simulator.flags.Alignment.MB;

import dev.tenure.analysis.predict.Ensemble.Member;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Geometry;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Looks for one collector's best flags. Settings are tried on one trace, and those that promise on a panel of the
 * ensemble's, so that a setting wins only if it holds whichever of them is the truth.
 */
final class Search {
    private static final int FINALISTS = 3;
    private static final double HEAP_STEP = 1.05;

    /** Full collections start at a sharp edge, which the model can miss by this much. */
    private static final double HEADROOM = 1.15;

    /** Each further flag has to gain this much, as the model's errors would otherwise choose it. */
    private static final double GAIN_PER_FLAG = 1.03;

    /** A replay that has paused for this many times the program's own time is given up. */
    private static final double HOPELESS = 10;

    /** Some settings and their cost by the goal; lower is better. */
    record Find(Settings settings, double cost) {}

    private record Trial(Shape shape, double cost) {}

    private final Predictor predictor;
    private final Settings base;
    private final List<Member> panel;
    private final Map<Geometry, List<Member>> resizedPanels = new ConcurrentHashMap<>();
    private final double mutatorMillis;

    /** The flags of the base stay in every candidate. */
    Search(Predictor predictor, Settings base) {
        this.predictor = predictor;
        this.base = base;
        panel = predictor.ensemble().panel();
        mutatorMillis = panel.get(0).trace().mutatorMillis().max();
    }

    /** The smallest heap that meets {@link Goal#MIN_HEAP}, if one up to the maximum does. */
    Optional<Find> smallestHeap(Collector collector, long maxHeap) {
        List<Long> heaps = heapsUpTo(maxHeap);
        Optional<Find> best = Optional.empty();
        int smallest = heaps.size();
        for (Shape shape : Shape.all(collector, Goal.MIN_HEAP)) {
            if (smallest > 0 && holds(shape, heaps.get(smallest - 1))) {
                smallest--;
                for (int low = 0; low < smallest; ) {
                    int middle = (low + smallest) >>> 1;
                    boolean holds = holds(shape, heaps.get(middle));
                    low = holds ? low : middle + 1;
                    smallest = holds ? middle : smallest;
                }
                best = Optional.of(new Find(settings(shape, heaps.get(smallest)), (double) heaps.get(smallest)));
            }
        }
        return best;
    }

    /** The best way to divide a heap, unless memory may run out in all of them. */
    Optional<Find> bestShape(Collector collector, Goal goal, long heap) {
        return Shape.all(collector, goal).parallelStream()
                .map(shape -> new Trial(shape, cost(shape, heap, goal, 1)))
                .toList()
                .stream()
                .sorted(Comparator.comparingDouble(Trial::cost))
                .limit(FINALISTS)
                .map(trial -> new Find(settings(trial.shape(), heap), cost(trial.shape(), heap, goal, panel.size())))
                .filter(find -> Double.isFinite(find.cost()))
                .min(Comparator.comparingDouble(Find::cost));
    }

    /** Halfway between the mean and the worst of the first so many members. */
    private double cost(Shape shape, long heap, Goal goal, int members) {
        Settings settings = settings(shape, heap);
        DoubleSummaryStatistics costs = panel(settings).stream()
                .limit(members)
                .mapToDouble(member -> cost(member, settings, goal))
                .summaryStatistics();
        return (costs.getAverage() + costs.getMax()) / 2 * Math.pow(GAIN_PER_FLAG, shape.flagCount());
    }

    private double cost(Member member, Settings settings, Goal goal) {
        Simulation run = member.run(predictor.simulator(settings).stoppingAt(HOPELESS * mutatorMillis + 1000));
        if (!finished(member, run)) {
            return Double.POSITIVE_INFINITY;
        }
        double paused = run.totals().pauseMillis();
        // Ever shorter pauses can be had by pausing all the time, so the longest counts for more as the run grows.
        double stretch = 1 + paused / Math.max(1, mutatorMillis);
        return 1e-3 + (goal == Goal.PAUSE ? run.longestPauseMillis() * stretch * stretch : paused);
    }

    private boolean holds(Shape shape, long heap) {
        double allowed = mutatorMillis * Goal.PAUSE_SHARE / (1 - Goal.PAUSE_SHARE);
        long tighter = Alignment.up((long) (heap / HEADROOM), 2 * MB);
        return avoidsFull(settings(shape, heap), allowed) && avoidsFull(settings(shape, tighter), HOPELESS * allowed);
    }

    private boolean avoidsFull(Settings settings, double allowedMillis) {
        return panel(settings).stream().allMatch(member -> {
            Simulation run = member.run(predictor.simulator(settings).stoppingAt(allowedMillis));
            return finished(member, run)
                    && run.forcedFullCollections() == 0
                    && run.totals().pauseMillis() <= allowedMillis;
        });
    }

    /** With objects of the sizes that they have under some settings. */
    private List<Member> panel(Settings settings) {
        return resizedPanels.computeIfAbsent(
                Geometry.of(settings),
                geometry -> panel.stream()
                        .map(member -> predictor.resized(member, settings))
                        .toList());
    }

    private static boolean finished(Member member, Simulation run) {
        return !run.totals().outOfMemory() && run.reached() == member.trace().length();
    }

    private Settings settings(Shape shape, long heap) {
        return Settings.of(shape.at(heap).replacedBy(base.flags()), base.jdk(), base.machine());
    }

    /** Round sizes, about {@link #HEAP_STEP} apart. */
    private static List<Long> heapsUpTo(long maxHeap) {
        List<Long> heaps = new ArrayList<>();
        for (long heap = 8 * MB; heap < maxHeap; ) {
            heaps.add(heap);
            heap = Alignment.up((long) (heap * HEAP_STEP), Math.max(2 * MB, Long.highestOneBit(heap) / 32));
        }
        heaps.add(maxHeap);
        return heaps;
    }
}
