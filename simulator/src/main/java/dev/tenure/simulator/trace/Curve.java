package dev.tenure.simulator.trace;

import java.util.Arrays;

/** A quantity over the allocation clock: linear between its points, and level beyond them. */
public record Curve(long[] clocks, double[] values) {
    public Curve {
        if (clocks.length == 0 || clocks.length != values.length) {
            throw new IllegalArgumentException("a curve needs at least one point, and a value for each");
        }
    }

    public static Curve constant(double value) {
        return new Curve(new long[] {0}, new double[] {value});
    }

    /** Rises evenly from zero. */
    public static Curve line(long clock, double value) {
        return new Curve(new long[] {0, clock}, new double[] {0, value});
    }

    public double at(long clock) {
        int next = pointAfter(clock);
        if (next == 0 || next == clocks.length) {
            return values[Math.max(0, next - 1)];
        }
        double share = (double) (clock - clocks[next - 1]) / (clocks[next] - clocks[next - 1]);
        return values[next - 1] + share * (values[next] - values[next - 1]);
    }

    /** The first clock, from the one given, at which the curve is above a level; or {@link Trace#NEVER}. */
    public long firstAbove(double level, long from) {
        return firstBeyond(level, from, 1);
    }

    /** The first clock, from the one given, at which the curve is below a level; or {@link Trace#NEVER}. */
    public long firstBelow(double level, long from) {
        return firstBeyond(level, from, -1);
    }

    public double max() {
        return Arrays.stream(values).max().orElseThrow();
    }

    private long firstBeyond(double level, long from, int sign) {
        if (sign * (at(from) - level) > 0) {
            return from;
        }
        for (int i = Math.max(1, pointAfter(from)); i < clocks.length; i++) {
            if (sign * (values[i] - level) > 0) {
                double share = (level - values[i - 1]) / (values[i] - values[i - 1]);
                long crossing = clocks[i - 1] + (long) (share * (clocks[i] - clocks[i - 1])) + 1;
                return Math.max(from, Math.min(crossing, clocks[i]));
            }
        }
        return Trace.NEVER;
    }

    private int pointAfter(long clock) {
        int found = Arrays.binarySearch(clocks, clock);
        int next = found < 0 ? -found - 1 : found;
        while (next < clocks.length && clocks[next] == clock) {
            next++;
        }
        return next;
    }
}
