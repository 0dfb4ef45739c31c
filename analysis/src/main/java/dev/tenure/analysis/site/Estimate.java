package dev.tenure.analysis.site;

/**
 * Bytes estimated from samples.
 *
 * @param margin half the width of the 95% range
 */
public record Estimate(long bytes, long margin) {
    public static final Estimate ZERO = new Estimate(0, 0);

    /** For estimates from different samples. */
    public Estimate plus(Estimate other) {
        return new Estimate(bytes + other.bytes, Math.round(Math.hypot((double) margin, (double) other.margin)));
    }

    /** Adds up samples by Horvitz and Thompson's estimator. */
    public static final class Sum {
        private double bytes;
        private double variance;
        private double guessed;

        /** Counts this share of a sample's weight. Its chance of being sampled was its size over its weight. */
        public void add(long size, long weight, double share) {
            bytes += share * weight;
            variance += share * share * weight * (weight - size);
        }

        /** Widens the range by bytes that are a guess. Guesses err together, so they add up in full. */
        void doubt(double guessedBytes) {
            guessed += guessedBytes;
        }

        public Estimate estimate() {
            return new Estimate(Math.round(bytes), Math.round(Math.hypot(1.96 * Math.sqrt(variance), guessed)));
        }
    }
}
