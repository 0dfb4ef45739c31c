package dev.tenure.simulator.model;

/** HotSpot's decaying average, padded with a multiple of the average deviation. Early samples weigh more. */
final class PaddedAverage {
    private final int weightPercent;
    private final int padding;
    private final boolean zeroDeviates;
    private int count;
    private double average;
    private double deviation;

    PaddedAverage(int weightPercent, int padding) {
        this(weightPercent, padding, true);
    }

    private PaddedAverage(int weightPercent, int padding, boolean zeroDeviates) {
        this.weightPercent = weightPercent;
        this.padding = padding;
        this.zeroDeviates = zeroDeviates;
    }

    /** The estimate of what the next young collection will promote. */
    static PaddedAverage ofPromotion() {
        return new PaddedAverage(10, 3, false);
    }

    void add(double sample) {
        double weight = Math.max(weightPercent, 100 / ++count) / 100.0;
        average += weight * (sample - average);
        if (sample != 0 || zeroDeviates) {
            deviation += weight * (Math.abs(sample - average) - deviation);
        }
    }

    double average() {
        return average;
    }

    double padded() {
        return average + padding * deviation;
    }
}
