package dev.tenure.analysis.history;

import java.util.Arrays;

/** The lengths of pauses. Percentiles are by nearest rank. */
public record Pauses(long count, double totalMillis, double p50, double p90, double p99, double p999, double max) {
    /** Keeps four bytes for each pause. */
    public static final class Builder {
        private float[] lengths = new float[1_024];
        private int count;
        private double totalMillis;

        public void add(double millis) {
            if (count == lengths.length) {
                lengths = Arrays.copyOf(lengths, count + count / 2);
            }
            lengths[count++] = (float) millis;
            totalMillis += millis;
        }

        public Pauses build() {
            Arrays.sort(lengths, 0, count);
            return new Pauses(count, toMicros(totalMillis), rank(0.5), rank(0.9), rank(0.99), rank(0.999), rank(1));
        }

        private double rank(double share) {
            return count == 0 ? 0 : toMicros(lengths[(int) Math.ceil(share * count) - 1]);
        }
    }

    /** Rounds milliseconds to the microsecond. */
    public static double toMicros(double millis) {
        return Math.rint(millis * 1_000) / 1_000;
    }
}
