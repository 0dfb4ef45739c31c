package dev.tenure.simulator.trace;

import java.util.BitSet;

/** Takes some samples out of a trace, and their bytes off its clock. The program takes as long as before. */
final class Excision {
    private static final int SAMPLES_PER_SPAN = 64;

    /** Weights are noisy and may exceed a span, but the clock must go on. */
    private static final double MOST_REMOVED = 0.99;

    private final Trace trace;
    private final BitSet removed;
    private final Curve shorterClock;

    Excision(Trace trace, BitSet removed) {
        this.trace = trace;
        this.removed = removed;
        Samples samples = trace.samples();
        int spans = samples.count() / SAMPLES_PER_SPAN + 1;
        long[] clocks = new long[spans + 1];
        double[] shorter = new double[spans + 1];
        double owed = 0;
        for (int span = 1; span <= spans; span++) {
            int end = span == spans ? samples.count() : span * SAMPLES_PER_SPAN - 1;
            for (int i = Math.max(0, (span - 1) * SAMPLES_PER_SPAN - 1); i < end; i++) {
                owed += removed.get(i) ? (double) samples.weights()[i] : 0;
            }
            clocks[span] = span == spans ? trace.length() : samples.births()[end];
            long length = clocks[span] - clocks[span - 1];
            double taken = Math.min(owed, MOST_REMOVED * length);
            owed -= taken;
            shorter[span] = shorter[span - 1] + length - taken;
        }
        shorterClock = new Curve(clocks, shorter);
    }

    Trace result() {
        Samples samples = trace.samples();
        long[] weights = samples.weights().clone();
        removed.stream().forEach(i -> weights[i] = 0);
        return new Retiming(shorterClock).apply(trace, samples.sizes(), weights);
    }
}
