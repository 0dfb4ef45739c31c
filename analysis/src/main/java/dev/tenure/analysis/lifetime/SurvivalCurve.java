package dev.tenure.analysis.lifetime;

import java.util.Arrays;

/**
 * A distribution of ages at death, over {@link AgeBins}.
 *
 * <p>Each sample says only that it died between two ages. The fit is Turnbull's maximum-likelihood estimate for such
 * interval-censored data, by expectation-maximisation: share each sample among the bins of its interval in
 * proportion to the curve, take the shares' sums for the new curve, and repeat. We depart from it in one way: half a
 * sample's worth of a prior curve is added, so that a site with few samples resembles the rest.
 */
final class SurvivalCurve {
    private static final double PRIOR_SAMPLES = 0.5;

    /** What is known of some samples: each died above one position and by another, and counts so many times. */
    record Intervals(double[] above, double[] by, double[] counts) {}

    private final double[] mass;

    /** The mass in each bin and all above it. Summed from the top, as the tail is what matters and is tiny. */
    private final double[] tail = new double[AgeBins.COUNT + 1];

    private SurvivalCurve(double[] mass) {
        this.mass = mass;
        for (int bin = AgeBins.COUNT - 1; bin >= 0; bin--) {
            tail[bin] = tail[bin + 1] + mass[bin];
        }
    }

    /** Equal mass in every finite bin, and as much for "never" as in so many of them. */
    static SurvivalCurve flat(double neverBins) {
        double[] mass = new double[AgeBins.COUNT];
        Arrays.fill(mass, 1 / (AgeBins.FINITE + neverBins));
        mass[AgeBins.FINITE] *= neverBins;
        return new SurvivalCurve(mass);
    }

    /** Refines this curve. Where the samples cannot tell bins apart, it keeps their proportions. */
    SurvivalCurve fit(Intervals samples, SurvivalCurve prior, int rounds) {
        SurvivalCurve curve = this;
        for (int round = 0; round < rounds; round++) {
            curve = curve.step(samples, prior);
        }
        return curve;
    }

    private SurvivalCurve step(Intervals samples, SurvivalCurve prior) {
        // A sample adds the same factor to every bin that it covers: note where that begins and ends, and sum once.
        double[] steps = new double[AgeBins.COUNT + 1];
        double[] parts = new double[AgeBins.COUNT + 1];
        double total = PRIOR_SAMPLES;
        for (int i = 0; i < samples.above().length; i++) {
            double above = samples.above()[i];
            double by = samples.by()[i];
            double likelihood = beyond(above) - beyond(by);
            if (likelihood > 0) {
                double factor = samples.counts()[i] / likelihood;
                steps[(int) above] += factor;
                steps[(int) by] -= factor;
                parts[(int) above] -= factor * (above - (int) above);
                parts[(int) by] += factor * (by - (int) by);
                total += samples.counts()[i];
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

    /** The share that outlives a position. */
    double beyond(double position) {
        int bin = (int) position;
        return bin >= AgeBins.COUNT ? 0 : tail[bin + 1] + mass[bin] * (bin + 1 - position);
    }

    /** The position below which this share of the mass between two positions lies. */
    double quantile(double above, double by, double share) {
        double wanted = beyond(above) - share * (beyond(above) - beyond(by));
        int bin = (int) above;
        while (bin < AgeBins.FINITE && bin + 1 < by && tail[bin + 1] > wanted) {
            bin++;
        }
        double position = mass[bin] > 0 ? bin + 1 - (wanted - tail[bin + 1]) / mass[bin] : above;
        return Math.max(above, Math.min(by, position));
    }
}
