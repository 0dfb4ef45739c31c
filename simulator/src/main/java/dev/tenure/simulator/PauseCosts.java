package dev.tenure.simulator;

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
    private static final double BYTES_PER_OBJECT = 100;

    /** The unit of work is a megabyte of one large array. */
    public static double work(long bytes, double objects) {
        return (bytes + BYTES_PER_OBJECT * objects) / (1 << 20);
    }

    /** The costs on the machine of {@code docs/models.md}. */
    public static PauseCosts typical(Settings settings) {
        return new PauseCosts(0.5, 0.5, 1, 1);
    }

    public double youngMillis(double work) {
        return fixedMillis + copyMillis * work;
    }

    /** The program's time that a concurrent cycle takes. */
    public double markingMillis(double work) {
        return 4 * fixedMillis + markMillis * work;
    }

    /** A pause that reads through some bytes, live or not, and copies nothing. */
    public double rootScanMillis(long bytes) {
        return fixedMillis + copyMillis * work(bytes, 0) / 2;
    }

    public double fullMillis(double work) {
        return fixedMillis + compactMillis * work;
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
