package dev.tenure.analysis.leaks;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * How a quantity grew in a window. The first third is left to start-up. A leak then grows as much in the last third as
 * in the middle one, and a cache less.
 */
record Trend(double middle, double last, double finalSixth) {
    /** Growth with the square root of time, as when each step takes longer, has 0.77; a cache 86% full has 0.51. */
    private static final double SUSTAINED = 0.6;

    /** Faster than this, the growth has only just begun. Quadratic growth has 1.7. */
    private static final double SUDDEN = 4;

    enum Shape {
        STEADY,
        LEVELLING,
        UNCLEAR
    }

    static Trend of(DoubleUnaryOperator valueAt, double[] cuts) {
        double[] values = Arrays.stream(cuts).map(valueAt).toArray();
        return new Trend(values[1] - values[0], values[3] - values[1], values[3] - values[2]);
    }

    /**
     * The shape by both of a window's clocks.
     *
     * @param grain the growth that one sample stands for; 0 for an exact count
     */
    static Shape shape(DoubleUnaryOperator valueAt, Window window, double grain, boolean drivesAllocation) {
        Shape byTime = of(valueAt, window.byTime()).shape(grain);
        Shape byBytes = of(valueAt, window.byBytes()).shape(grain);
        if (drivesAllocation) {
            return byTime;
        }
        return byBytes == Shape.STEADY || byTime == byBytes ? byBytes : Shape.UNCLEAR;
    }

    double growth() {
        return middle + last;
    }

    /** How far the pace may be from its mean, as a share of that: as far as in either third, or as the noise allows. */
    double spread(double noise) {
        return growth() <= 0 ? 0 : Math.max(Math.abs(last - middle), 2 * noise) / growth();
    }

    Shape shape(double grain) {
        // Counts of samples are Poisson's, so a sum's variance is the sum times the grain.
        double lastNoise = Math.sqrt(grain * (last + SUSTAINED * SUSTAINED * middle));
        if (last + 2 * lastNoise < SUSTAINED * middle || finalSixth + Math.sqrt(grain * last) < last / 8 || last <= 0) {
            return Shape.LEVELLING;
        }
        return last >= SUSTAINED * middle && last <= SUDDEN * middle && finalSixth >= last / 4
                ? Shape.STEADY
                : Shape.UNCLEAR;
    }
}
