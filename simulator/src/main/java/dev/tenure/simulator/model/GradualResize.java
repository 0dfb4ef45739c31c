package dev.tenure.simulator.model;

/** Keeps a capacity's free share between two ratios. It grows at once, but shrinks by 0, 10, 40 and then 100%. */
final class GradualResize {
    private final double minFree;
    private final double maxFree;
    private final long floor;
    private int shrinkPercent;

    GradualResize(double minFree, double maxFree, long floor) {
        this.minFree = minFree;
        this.maxFree = maxFree;
        this.floor = floor;
    }

    long least(long used) {
        return Math.max(floor, (long) (used / (1 - minFree)));
    }

    long next(long capacity, long used) {
        int percent = shrinkPercent;
        shrinkPercent = 0;
        if (capacity < least(used)) {
            return least(used);
        }
        double most = maxFree >= 1 ? Double.MAX_VALUE : Math.max((double) floor, used / (1 - maxFree));
        if (capacity <= most) {
            return capacity;
        }
        shrinkPercent = percent == 0 ? 10 : Math.min(100, 4 * percent);
        return capacity - (long) ((capacity - most) * percent / 100);
    }
}
