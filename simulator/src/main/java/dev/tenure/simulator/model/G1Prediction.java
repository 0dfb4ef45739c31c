package dev.tenure.simulator.model;

/** G1's forecast of a series: a decaying average plus half a deviation, and much more while samples are few. */
final class G1Prediction {
    private static final int ENOUGH_SAMPLES = 5;

    private final double weight;
    private int enough = ENOUGH_SAMPLES;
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

    /** One that gives a value as it is until the first sample comes. */
    static G1Prediction assuming(double value) {
        G1Prediction prediction = new G1Prediction();
        prediction.average = value;
        return prediction;
    }

    /** As {@link #assuming}, for a JVM whose history would have made it sure of its first sample here. */
    static G1Prediction seasoned(double value) {
        G1Prediction prediction = assuming(value);
        prediction.enough = 0;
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
        return count == 0 ? average : average + 0.5 * Math.max(Math.sqrt(variance), average * (enough - count) / 2);
    }
}
