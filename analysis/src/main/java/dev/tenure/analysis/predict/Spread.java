package dev.tenure.analysis.predict;

import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Sums up an ensemble's simulations as a prediction and its range. The ensemble shows only what the samples leave open,
 * so the model's own {@link Margins} are added.
 */
final class Spread {
    private static final double TAIL = 0.1;

    /** What the JVM allocates for itself, such as classes and their strings, passes no probe. */
    private static final double UNSAMPLED_BYTES = 2 << 20;

    private record Range(double low, double middle, double high) {
        Range withRoom(double below, double above) {
            return new Range(Math.max(0, Math.min(low, middle - below)), middle, Math.max(high, middle + above));
        }
    }

    private record Route(int site, PromotionRule rule) {}

    private final List<Simulation> all;
    private final List<Simulation> central;
    private final Simulation shortLived;

    /**
     * The first {@code draws} simulations are of the samples as they are.
     *
     * @param shortLived that of {@link Ensemble#shortLived}, down to which the range reaches
     */
    Spread(List<Simulation> all, int draws, Simulation shortLived) {
        this.shortLived = shortLived;
        this.all = all;
        central = all.subList(0, Math.min(draws, all.size()));
    }

    Prediction prediction(Settings settings, Margins margins, long length, double mutatorMillis) {
        long failures = count(all);
        boolean fails = 2 * count(central) > central.size();
        List<Range> ranges = List.of(
                range(run -> run.totals().youngCollections(), margins.young(), fails)
                        .withRoom(1, 1),
                range(run -> run.totals().fullCollections(), margins.promoted(), fails),
                range(run -> run.totals().concurrentCycles(), 2 * margins.promoted(), fails),
                range(run -> run.totals().promotedBytes(), margins.promoted(), fails)
                        .withRoom(0, UNSAMPLED_BYTES),
                range(run -> run.totals().directToOldBytes(), margins.promoted(), fails),
                range(run -> run.totals().pauseMillis(), margins.pause(), fails));
        Totals predicted = totals(ranges, Range::middle, fails);
        double reached = fails ? range(Simulation::reached, 0, true).middle() / Math.max(1, length) : 1;
        return new Prediction(
                settings,
                predicted,
                totals(
                        ranges,
                        Range::low,
                        failures == all.size() && shortLived.totals().outOfMemory()),
                totals(ranges, Range::high, failures > 0),
                range(Simulation::longestPauseMillis, 0, fails).middle(),
                predicted.pauseMillis() / Math.max(1e-9, predicted.pauseMillis() + reached * mutatorMillis),
                reached,
                meanPromotions());
    }

    /** Runs that end early cannot be compared with those that finish, so only those of the likelier fate count. */
    private Range range(ToDoubleFunction<Simulation> figure, double margin, boolean fails) {
        double middle = quantile(sorted(central, figure, fails), 0.5);
        double[] values = sorted(all, figure, fails);
        double centre = quantile(values, 0.5);
        double below = Math.hypot(centre - quantile(values, TAIL), middle * margin / (1 + margin));
        double above = Math.hypot(quantile(values, 1 - TAIL) - centre, middle * margin);
        double least = shortLived.totals().outOfMemory() == fails ? figure.applyAsDouble(shortLived) : middle;
        double low = Math.min(least, Math.min(middle, centre) - below);
        return new Range(Math.max(0, low), middle, Math.max(middle, centre) + above);
    }

    private List<Promotion> meanPromotions() {
        Map<Route, Long> sums = new LinkedHashMap<>();
        for (Simulation run : central) {
            run.promotions().forEach(one -> sums.merge(new Route(one.site(), one.rule()), one.bytes(), Long::sum));
        }
        List<Promotion> means = new ArrayList<>();
        sums.forEach((route, bytes) -> means.add(new Promotion(route.site(), route.rule(), bytes / central.size())));
        return List.copyOf(means);
    }

    private static Totals totals(List<Range> ranges, ToDoubleFunction<Range> part, boolean outOfMemory) {
        double[] values = ranges.stream().mapToDouble(part).toArray();
        return new Totals(
                Math.round(values[0]),
                Math.round(values[1]),
                Math.round(values[2]),
                Math.round(values[3]),
                Math.round(values[4]),
                Math.round(values[5] * 10) / 10.0,
                outOfMemory);
    }

    private static long count(List<Simulation> runs) {
        return runs.stream().filter(run -> run.totals().outOfMemory()).count();
    }

    private static double[] sorted(List<Simulation> runs, ToDoubleFunction<Simulation> figure, boolean fails) {
        double[] values = runs.stream()
                .filter(run -> run.totals().outOfMemory() == fails)
                .mapToDouble(figure)
                .toArray();
        Arrays.sort(values);
        return values;
    }

    static double quantile(double[] sorted, double share) {
        double rank = share * (sorted.length - 1);
        int below = (int) rank;
        return sorted[below] + (rank - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
    }
}
