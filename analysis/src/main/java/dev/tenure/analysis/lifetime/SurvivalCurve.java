package dev.tenure.analysis.lifetime;

import java.util.Arrays;
import java.util.List;

/**
 * A distribution of ages at death, over {@link AgeBins}.
 *
 * <p>Each sample says only that it died between two ages. The fit is Turnbull's maximum-likelihood estimate for such
 * interval-censored data, by expectation-maximisation: share each sample among the bins of its interval in
 * proportion to the curve, take the shares' sums for the new curve, and repeat. We depart from it in one way: half a
 * sample's worth of a prior curve is added, so that a site with few samples resembles the rest.
 */
public final class SurvivalCurve {
    /**
     * Past the greatest age at which a death could be seen, the samples say nothing and the prior rules. There it
     * gives "never" the mass of this many bins: about even odds for an object that was last seen at a tenth of the run.
     */
    public static final double NEVER_BINS = 14;

    /**
     * Most objects die at once, and collections come too seldom to show it. Spread evenly over the first bins, they would
     * add half a megabyte to every collection's survivors.
     */
    private static final double AT_ONCE_BINS = 100;

    private static final double PRIOR_SAMPLES = 0.5;

    /**
     * What is known of one death: it came by a position and above another, or else, less likely, above an earlier one.
     *
     * @param doubt the chance that a death between {@code surelyAbove} and {@code above} would have been missed
     */
    public record Interval(double surelyAbove, double doubt, double above, double by) {}

    /** An interval that counts so many times. */
    public record Seen(Interval interval, double times) {}

    private final double[] mass;

    /** The mass in each bin and all above it. Summed from the top, as the tail is what matters and is tiny. */
    private final double[] tail = new double[AgeBins.COUNT + 1];

    private SurvivalCurve(double[] mass) {
        this.mass = mass;
        for (int bin = AgeBins.COUNT - 1; bin >= 0; bin--) {
            tail[bin] = tail[bin + 1] + mass[bin];
        }
    }

    /** Equal mass in every bin but the first and "never", which has as much as so many of them. */
    public static SurvivalCurve prior(double neverBins) {
        double[] mass = new double[AgeBins.COUNT];
        Arrays.fill(mass, 1 / (AT_ONCE_BINS + AgeBins.FINITE - 1 + neverBins));
        mass[0] *= AT_ONCE_BINS;
        mass[AgeBins.FINITE] *= neverBins;
        return new SurvivalCurve(mass);
    }

    /** Refines this curve. Where the samples cannot tell bins apart, it keeps their proportions. */
    public SurvivalCurve fit(List<Seen> samples, SurvivalCurve prior, int rounds) {
        SurvivalCurve curve = this;
        for (int round = 0; round < rounds; round++) {
            curve = curve.step(samples, prior);
        }
        return curve;
    }

    private SurvivalCurve step(List<Seen> samples, SurvivalCurve prior) {
        // A sample adds the same factor to every bin that it covers: note where that begins and ends, and sum once.
        double[] steps = new double[AgeBins.COUNT + 1];
        double[] parts = new double[AgeBins.COUNT + 1];
        double total = PRIOR_SAMPLES;
        for (Seen seen : samples) {
            Interval interval = seen.interval();
            double likelihood = missed(interval) + beyond(interval.above()) - beyond(interval.by());
            if (likelihood > 0) {
                double factor = seen.times() / likelihood;
                addFrom(interval.surelyAbove(), interval.doubt() * factor, steps, parts);
                addFrom(interval.above(), (1 - interval.doubt()) * factor, steps, parts);
                addFrom(interval.by(), -factor, steps, parts);
                total += seen.times();
            }
        }
        double[] next = new double[AgeBins.COUNT];
        double covering = 0;
        for (int bin = 0; bin < next.length; bin++) {
            covering += steps[bin];
            next[bin] = (mass[bin] * Math.max(0, covering + parts[bin]) + PRIOR_SAMPLES * prior.mass[bin]) / total;
        }
        return new SurvivalCurve(next);
    }

    private static void addFrom(double position, double factor, double[] steps, double[] parts) {
        steps[(int) position] += factor;
        parts[(int) position] -= factor * (position - (int) position);
    }

    private double missed(Interval interval) {
        return interval.doubt() == 0
                ? 0
                : interval.doubt() * (beyond(interval.surelyAbove()) - beyond(interval.above()));
    }

    /** The share that outlives a position. */
    double beyond(double position) {
        int bin = (int) position;
        return bin >= AgeBins.COUNT ? 0 : tail[bin + 1] + mass[bin] * (bin + 1 - position);
    }

    /** The position below which this share of the interval's likelihood lies. */
    public double quantile(Interval interval, double share) {
        double missed = missed(interval);
        double seen = beyond(interval.above()) - beyond(interval.by());
        double early = missed > 0 ? missed / (missed + seen) : 0;
        return share < early
                ? quantile(interval.surelyAbove(), interval.above(), share / early)
                : quantile(interval.above(), interval.by(), (share - early) / (1 - early));
    }

    private double quantile(double above, double by, double share) {
        double wanted = beyond(above) - share * (beyond(above) - beyond(by));
        int bin = (int) above;
        while (bin < AgeBins.FINITE && bin + 1 < by && tail[bin + 1] > wanted) {
            bin++;
        }
        double position = mass[bin] > 0 ? bin + 1 - (wanted - tail[bin + 1]) / mass[bin] : above;
        return Math.max(above, Math.min(by, position));
    }
}
