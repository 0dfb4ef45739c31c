package dev.tenure.analysis.leaks;

import dev.tenure.analysis.run.SampleTable;
import java.util.Arrays;

/** The bytes of some samples that old collections proved alive, over time. */
final class Survivors {
    private final SampleTable samples;
    private final OldCollections old;
    private final int[] group;
    private final double[] live;

    Survivors(SampleTable samples, OldCollections old, int[] all) {
        this.samples = samples;
        this.old = old;
        group = Arrays.stream(all)
                .filter(sample -> old.end(sample) > old.first(sample))
                .toArray();
        live = old.liveBytes(group);
        // A collection that comes while an array is copied into a larger one finds both. The end of that is no fall.
        double[] counts = old.sumAlive(group, sample -> 1);
        for (int i = old.count() - 2; i >= 0; i--) {
            if (counts[i] == 2 && counts[i + 1] == 1 && live[i + 1] > live[i] / 2 && live[i + 1] < live[i]) {
                live[i] = live[i + 1];
                counts[i] = 1;
            }
        }
    }

    /**
     * What was held at a moment, and never given up after it. Between two old collections that is what the next one
     * found of the objects born so far; or, if objects come and go, the lesser of what the two found.
     */
    double floorAt(double millis) {
        int next = 0;
        while (next < old.count() - 1 && old.millis(next) < millis) {
            next++;
        }
        double held = 0;
        for (int sample : group) {
            boolean born = samples.millis(sample) <= millis || millis >= old.millis(next);
            held += born && isAliveAt(sample, next) ? samples.weight(sample) : 0;
        }
        held = next == 0 ? held : Math.max(held, Math.min(live[next - 1], live[next]));
        for (int later = next; later < old.count(); later++) {
            held = Math.min(held, live[later]);
        }
        return held;
    }

    /** The samples that the last old collection found alive, the oldest first. */
    int[] atTheEnd() {
        return Arrays.stream(group)
                .filter(sample -> isAliveAt(sample, old.count() - 1))
                .toArray();
    }

    /** The bytes that outlived an old collection after this moment, and died by a later one. */
    double releasedAfter(double millis) {
        return Arrays.stream(group)
                .filter(sample -> old.end(sample) < old.count() && old.millis(old.end(sample)) > millis)
                .mapToDouble(samples::weight)
                .sum();
    }

    /** The standard deviation, from sampling alone, of the growth since a moment. */
    double noiseAfter(double millis) {
        double variance = 0;
        for (int sample : group) {
            boolean then = samples.millis(sample) <= millis
                    && (old.end(sample) >= old.count() || old.millis(old.end(sample)) > millis);
            if (then != isAliveAt(sample, old.count() - 1)) {
                variance += (double) samples.weight(sample) * (samples.weight(sample) - samples.size(sample));
            }
        }
        return Math.sqrt(variance);
    }

    /** How many old collections found more than any before them. */
    int records() {
        int records = 0;
        double most = 0;
        for (int i = 0; i < old.count(); i++) {
            records += live[i] > most ? 1 : 0;
            most = Math.max(most, live[i]);
        }
        return records;
    }

    /** The most that an old collection found less than an earlier one: how much the working set swings. */
    double largestFall() {
        double most = 0;
        double fall = 0;
        for (int i = 0; i < old.count(); i++) {
            most = Math.max(most, live[i]);
            fall = Math.max(fall, most - live[i]);
        }
        return fall;
    }

    private boolean isAliveAt(int sample, int index) {
        return old.first(sample) <= index && index < old.end(sample);
    }
}
