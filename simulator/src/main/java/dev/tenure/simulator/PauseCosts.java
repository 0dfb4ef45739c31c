package dev.tenure.simulator;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Settings;

/**
 * Turns a collection's work into time: a fixed part, and a part for each unit of work.
 *
 * @param copyMillis for a unit that a young collection copies
 * @param compactMillis for a unit that is live in a full collection
 * @param markMillis for a unit that concurrent marking visits; the program runs meanwhile
 */
public record PauseCosts(double fixedMillis, double copyMillis, double compactMillis, double markMillis) {
    /** Following the references to an object costs as much as copying this many bytes. */
    private static final double BYTES_PER_OBJECT = 400;

    /** Faulting a page in costs as much as copying it this many times. */
    private static final double FIRST_TOUCH = 5;

    /** Twice the workers are less than twice as fast. */
    private static final double SCALING = 0.8;

    /** The fixed parts of a full collection and of a concurrent cycle, which also unload classes. */
    private static final double FULL_FIXED_WORK = 50;

    private static final double CYCLE_FIXED_WORK = 150;

    /** The unit of work is a megabyte of one large array. */
    public static double work(long bytes, double objects) {
        return (bytes + BYTES_PER_OBJECT * objects) / (1 << 20);
    }

    /** The costs on the machine of {@code docs/models.md}. */
    public static PauseCosts typical(Settings settings) {
        int workers = Math.min(settings.workers(), settings.machine().cpus());
        double speedup = Math.pow(workers, SCALING);
        long markers = settings.flags().isOn(Flag.ConcGCThreads)
                ? settings.flags().get(Flag.ConcGCThreads)
                : Math.max(1, (workers + 2) / 4);
        double mark = 0.1 / Math.pow((double) markers, SCALING);
        return switch (settings.collector()) {
            case SERIAL -> new PauseCosts(0.5, 0.11, 0.12, mark);
            case PARALLEL -> new PauseCosts(1.8, 0.125 / speedup, 0.19 / speedup, mark);
            case G1 -> new PauseCosts(2.0, 0.115 / speedup, 0.16 / (settings.jdk() == 8 ? 1 : speedup), mark);
            case CMS -> new PauseCosts(1.8, 0.16 / speedup, 0.14, mark);
        };
    }

    public static double firstTouchWork(long bytes) {
        return FIRST_TOUCH * work(bytes, 0);
    }

    public double youngMillis(double work) {
        return fixedMillis + copyMillis * work;
    }

    /** The program's time that a concurrent cycle takes. */
    public double markingMillis(double work) {
        return markMillis * (CYCLE_FIXED_WORK + work);
    }

    /** A pause that reads through some bytes, live or not, and copies nothing. */
    public double rootScanMillis(long bytes) {
        return fixedMillis + copyMillis * work(bytes, 0);
    }

    public double fullMillis(double work) {
        return fixedMillis + compactMillis * (FULL_FIXED_WORK + work);
    }

    public PauseCosts times(double factor) {
        return times(factor, factor);
    }

    public PauseCosts times(double youngFactor, double fullFactor) {
        return new PauseCosts(
                fixedMillis * youngFactor,
                copyMillis * youngFactor,
                compactMillis * fullFactor,
                markMillis * youngFactor);
    }
}
