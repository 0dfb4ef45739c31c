package dev.tenure.analysis.leaks;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Readings of one of the JVM's counters. Garbage counts too until it is collected, so what matters is the floor. */
final class Counter {
    private static final int MIN_READINGS = 4;

    private final NavigableMap<Double, Double> readings = new TreeMap<>();

    /** A negative value is a reading that failed. */
    Counter add(long millis, long value) {
        if (value >= 0) {
            readings.put((double) millis, (double) value);
        }
        return this;
    }

    /** The least from this moment on. Between two readings that rise, it rises evenly. */
    double floorAt(double millis) {
        Map.Entry<Double, Double> before = readings.floorEntry(millis);
        Map.Entry<Double, Double> after = readings.ceilingEntry(millis);
        if (after == null) {
            return before == null ? 0 : before.getValue();
        }
        double now = after.getValue();
        if (before != null && before.getKey() < after.getKey()) {
            double progress = (millis - before.getKey()) / (after.getKey() - before.getKey());
            now = before.getValue() + progress * (after.getValue() - before.getValue());
        }
        return readings.tailMap(millis, true).values().stream().reduce(now, Math::min);
    }

    /** The most that it fell from one reading to the next: how much garbage it may hold at any one. */
    double largestFall() {
        double fall = 0;
        double previous = 0;
        for (double value : readings.values()) {
            fall = Math.max(fall, previous - value);
            previous = value;
        }
        return fall;
    }

    /** Without the last reading, if there are enough others to show a trend. */
    Counter settled() {
        Counter settled = new Counter();
        settled.readings.putAll(readings);
        if (readings.size() > MIN_READINGS) {
            settled.readings.pollLastEntry();
        }
        return settled;
    }
}
