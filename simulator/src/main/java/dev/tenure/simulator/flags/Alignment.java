package dev.tenure.simulator.flags;

/** Rounding to the units in which HotSpot sizes its spaces. */
public final class Alignment {
    public static final long KB = 1024;
    public static final long MB = 1024 * KB;
    public static final long GB = 1024 * MB;

    private Alignment() {}

    public static long down(long bytes, long unit) {
        return bytes / unit * unit;
    }

    public static long up(long bytes, long unit) {
        return units(bytes, unit) * unit;
    }

    /** How many units it takes to hold the bytes. */
    public static long units(long bytes, long unit) {
        return (bytes + unit - 1) / unit;
    }

    /** The lower bound wins if the bounds cross. */
    public static long clamp(long value, long min, long max) {
        return Math.max(min, Math.min(max, value));
    }

    /** The unit of generations and spaces. */
    public static long ofSpaces(Collector collector) {
        return collector == Collector.PARALLEL ? 512 * KB : 64 * KB;
    }
}
