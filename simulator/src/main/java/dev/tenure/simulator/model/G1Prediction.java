package dev.tenure.simulator.model;

/** G1's forecast of a series: a decaying average plus half a deviation, and much more while samples are few. */
final class G1Prediction {
    private static final int ENOUGH_SAMPLES = 5;

    private final double weight;
    private int count;
    private double average;
    private double variance;

    G1Prediction(double weight) {
        this.weight = weight;
    }

    G1Prediction() {
        this(0.3);
    }

    static G1Prediction seeded(double sample) {
        G1Prediction prediction = new G1Prediction();
        prediction.add(sample);
        return prediction;
    }

    void add(double sample) {
        if (count++ == 0) {
            average = sample;
        } else {
            double difference = sample - average;
            average += weight * difference;
            variance = (1 - weight) * (variance + weight * difference * difference);
        }
    }

    int count() {
        return count;
    }

    double value() {
        return average + 0.5 * Math.max(Math.sqrt(variance), average * (ENOUGH_SAMPLES - count) / 2);
    }
}
