package dev.tenure.simulator.model;

import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;

/**
 * Reads the trace's samples for one simulation. Small objects are not allocated one by one: a collection just takes
 * those born since the last that are still live. Large ones are handed to the model, which may put them elsewhere.
 */
final class Allocations {
    private static final long STARTING_OBJECT_BYTES = 64;
    private static final int STARTING_PARCELS = 512;

    /** One large object on its way into the heap. */
    record LargeObject(long bytes, long death, int site, boolean primitiveArray) {
        void addTo(Cohort cohort) {
            cohort.add(bytes, bytes, death, site, 0);
        }
    }

    private final Samples samples;
    private final StartingHeap start;
    private final long largeBytes;
    private int nextSmall;
    private int nextLarge = -1;
    private long holdersFreedAt = Trace.NEVER;
    private long copies;
    private long copiesTaken;
    private double remainder = 0.5;

    Allocations(Trace trace, long largeBytes) {
        this.samples = trace.samples();
        this.start = trace.start();
        this.largeBytes = largeBytes;
        findLarge();
    }

    long nextLargeBirth() {
        return nextLarge < samples.count() ? samples.births()[nextLarge] + offset() : Trace.NEVER;
    }

    /** A sample that stands for several large objects gives them one after another, each with its lifetime. */
    LargeObject takeLarge() {
        long death = samples.deaths()[nextLarge];
        LargeObject object = new LargeObject(
                samples.sizes()[nextLarge],
                death == Trace.NEVER ? death : death + offset(),
                samples.sites()[nextLarge],
                samples.primitiveArrays().get(nextLarge));
        if (++copiesTaken == copies) {
            findLarge();
        }
        return object;
    }

    /** From now on, a dead large array holds its elements in young collections, unless it had died by this clock. */
    void holdElementsAfter(long clock) {
        holdersFreedAt = clock;
    }

    /** Adds the small objects born so far that have not been taken yet and are live, or else held if that counts. */
    void takeSmall(long now, boolean withHeld, Cohort into) {
        long[] births = samples.births();
        long[] deaths = samples.deaths();
        long[] sizes = samples.sizes();
        int i = nextSmall;
        for (; i < births.length && births[i] < now; i++) {
            boolean held = withHeld && isHeld(i);
            if ((deaths[i] > now || held) && sizes[i] < largeBytes) {
                into.add(samples.weights()[i], sizes[i], deaths[i], samples.sites()[i], held ? Cohort.HELD : 0);
            }
        }
        nextSmall = i;
    }

    /** The live bytes of the small objects not taken yet, by birth, in equal parts of a span that ends now. */
    long[] liveSmallBytes(long from, long now, int parts) {
        long[] live = new long[parts];
        long[] births = samples.births();
        long[] deaths = samples.deaths();
        for (int i = nextSmall; i < births.length && births[i] < now; i++) {
            if ((deaths[i] > now || isHeld(i)) && samples.sizes()[i] < largeBytes) {
                live[(int) (Math.max(0, births[i] - from) * parts / Math.max(1, now - from))] += samples.weights()[i];
            }
        }
        return live;
    }

    /** The starting heap's bytes between two depths, counted from the longest-lived. */
    Cohort starting(long from, long to, int age) {
        Cohort cohort = new Cohort();
        long step = Math.max(STARTING_OBJECT_BYTES, (to - from) / STARTING_PARCELS);
        for (long depth = from; depth < to; depth += step) {
            long bytes = Math.min(step, to - depth);
            long death = start.live().firstBelow(depth + bytes / 2.0, 0);
            cohort.add(bytes, STARTING_OBJECT_BYTES, death, Trace.UNKNOWN_SITE, age);
        }
        return cohort;
    }

    private boolean isHeld(int sample) {
        return samples.deaths()[sample] > holdersFreedAt && samples.holderSize(sample) >= largeBytes;
    }

    private long offset() {
        return copiesTaken * samples.sizes()[nextLarge];
    }

    private void findLarge() {
        long[] sizes = samples.sizes();
        copiesTaken = 0;
        copies = 0;
        while (copies == 0 && ++nextLarge < sizes.length) {
            if (sizes[nextLarge] >= largeBytes) {
                remainder += (double) samples.weights()[nextLarge] / sizes[nextLarge];
                copies = (long) remainder;
                remainder -= (double) copies;
            }
        }
    }
}
