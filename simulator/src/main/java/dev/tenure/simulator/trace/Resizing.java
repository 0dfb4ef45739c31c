package dev.tenure.simulator.trace;

import java.util.Arrays;

/** Gives a trace's samples other sizes. The same objects are allocated, so the clock stretches with them. */
final class Resizing {
    /** Bytes that no sample holds change as the samples around them do. */
    private static final int SAMPLES_PER_SPAN = 128;

    private Resizing() {}

    static Trace of(Trace trace, long[] sizes) {
        Samples samples = trace.samples();
        int count = samples.count();
        long[] weights = new long[count];
        Arrays.setAll(weights, i -> Math.round((double) samples.weights()[i] * sizes[i] / samples.sizes()[i]));
        long[] clocks = new long[count + 2];
        System.arraycopy(samples.births(), 0, clocks, 1, count);
        clocks[count + 1] = Math.max(trace.length(), clocks[count]);
        double[] stretched = new double[clocks.length];
        stretched[1] = (double) clocks[1];
        for (int from = 0; from < count; from += SAMPLES_PER_SPAN) {
            int to = Math.min(count, from + SAMPLES_PER_SPAN);
            double unseenBefore = 1;
            double unseenAfter = 1;
            for (int i = from; i < to; i++) {
                unseenBefore += Math.max(0, samples.weights()[i] - samples.sizes()[i]);
                unseenAfter += Math.max(0, weights[i] - sizes[i]);
            }
            for (int i = from; i < to; i++) {
                long gap = clocks[i + 2] - clocks[i + 1];
                double own = (double) Math.min(gap, samples.sizes()[i]);
                stretched[i + 2] = stretched[i + 1]
                        + own * sizes[i] / samples.sizes()[i]
                        + (gap - own) * unseenAfter / unseenBefore;
            }
        }
        return new Retiming(new Curve(clocks, stretched)).apply(trace, sizes, weights);
    }
}
