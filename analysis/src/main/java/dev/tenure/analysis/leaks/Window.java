package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * A recording up to some moment, cut into parts of equal work. Work is measured twice, as running time and as bytes
 * allocated: a leak slows down with its load by the first, and a cache that is all that allocates never does by the
 * second.
 *
 * @param byTime the uptime at each of {@link #SHARES}
 * @param runningMillis without pauses, and without an idle end
 * @param coverage its share of all that the recording saw allocated
 */
record Window(double[] byTime, double[] byBytes, double runningMillis, double bytes, double coverage) {
    /** The ends of the thirds, and the start of the last sixth. */
    static final double[] SHARES = {1 / 3.0, 2 / 3.0, 5 / 6.0, 1};

    /** A program that has allocated this share is done, however long it then waits. */
    static final double DONE = 0.995;

    /** With fewer samples, bytes are too coarse a clock. */
    private static final int MIN_SAMPLES = 100;

    static Window until(RecordedRun run, long endMillis) {
        Recording recording = run.recording();
        SampleTable samples = recording.samples();
        double[] times = new double[samples.count() + 1];
        double[] sums = new double[times.length];
        times[0] = (double) recording.start().millis();
        double all = 0;
        int count = 1;
        for (int sample = 0; sample < samples.count(); sample++) {
            long weight = samples.isEliminated(sample) ? 0 : samples.weight(sample);
            all += weight;
            if (samples.millis(sample) <= endMillis) {
                times[count] = Math.max(times[count - 1], (double) samples.millis(sample));
                sums[count] = sums[count - 1] + weight;
                count++;
            }
        }
        int used = count;
        double bytes = sums[used - 1];
        DoubleUnaryOperator timeAt = share -> {
            int index = Arrays.binarySearch(sums, 0, used, share * bytes);
            return times[Math.min(used - 1, index < 0 ? -index - 1 : index)];
        };
        // The time before the first sample is the JVM's and the agent's start.
        double from = used == 1 ? times[0] : times[1];
        boolean dense = used > MIN_SAMPLES;
        double until = dense && bytes >= all * DONE ? timeAt.applyAsDouble(DONE) : (double) endMillis;
        double running = until - from;
        for (Collection pause : recording.collections()) {
            running -= pause.startMillis() >= from && pause.startMillis() < until ? millisOf(pause) : 0;
        }
        double total = Math.max(1, running);
        double[] byTime = cuts(share -> afterRunning(recording, from, share * total), endMillis);
        return new Window(byTime, dense ? cuts(timeAt, endMillis) : byTime, total, bytes, all == 0 ? 1 : bytes / all);
    }

    private static double[] cuts(DoubleUnaryOperator timeAt, long endMillis) {
        return Arrays.stream(SHARES)
                .map(share -> share == 1 ? endMillis : Math.min((double) endMillis, timeAt.applyAsDouble(share)))
                .toArray();
    }

    private static double afterRunning(Recording recording, double from, double millis) {
        double uptime = from + millis;
        for (Collection pause : recording.collections()) {
            uptime += pause.startMillis() >= from && pause.startMillis() < uptime ? millisOf(pause) : 0;
        }
        return uptime;
    }

    private static double millisOf(Collection collection) {
        return collection.kind() == Collection.Kind.CONCURRENT_CYCLE ? 0 : collection.micros() / 1e3;
    }

    /** Where start-up is over, by the clock that is ahead: a stall then hides no growth. */
    double start() {
        return Math.min(byTime[0], byBytes[0]);
    }

    /** The middle, likewise. */
    double halfway() {
        return Math.min(byTime[0] + byTime[1], byBytes[0] + byBytes[1]) / 2;
    }

    /** By how much a quantity grew after start-up. */
    double growth(DoubleUnaryOperator valueAt) {
        return valueAt.applyAsDouble(end()) - valueAt.applyAsDouble(start());
    }

    double end() {
        return byTime[SHARES.length - 1];
    }

    /** Turns growth over the last two thirds into growth per minute of running. */
    double perMinute() {
        return 60_000 / (runningMillis * (1 - SHARES[0]));
    }
}
