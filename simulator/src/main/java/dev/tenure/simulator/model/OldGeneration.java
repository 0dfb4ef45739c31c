package dev.tenure.simulator.model;

import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.trace.Trace;
import java.util.PriorityQueue;

/**
 * A contiguous old generation. Only totals matter here, so a collection looks at what came since the last and at what
 * has died, never at all that is live: a heap that is too small may be collected many thousands of times.
 */
class OldGeneration {
    private record Mortal(long death, long bytes, long size, double work) implements Comparable<Mortal> {
        @Override
        public int compareTo(Mortal other) {
            return Long.compare(death, other.death);
        }
    }

    /** Objects up to this size lie scattered among others; a larger one leaves a hole of its own. */
    private static final long SMALL_BYTES = 64 * 1024;

    /** What a collection found dead. */
    record Garbage(long smallBytes, long largeBytes) {}

    final long maxCapacity;
    long capacity;

    private final Cohort arrivals = new Cohort();
    private final PriorityQueue<Mortal> mortals = new PriorityQueue<>();
    private long used;
    private double liveWork;

    OldGeneration(HeapSizes sizes) {
        capacity = sizes.initialOld();
        maxCapacity = sizes.maxOld();
    }

    long used() {
        return used;
    }

    long free() {
        return capacity - used;
    }

    /** The room that there would be at the maximum capacity. */
    long available() {
        return maxCapacity - used;
    }

    /** The work of visiting what the last sweep left. */
    double liveWork() {
        return liveWork;
    }

    /** Takes as many whole objects of a parcel's bytes as fit in some room, and returns their bytes. */
    long take(Cohort from, int i, long bytes, long room) {
        long taken = bytes <= room ? bytes : from.fitting(i, room);
        arrivals.add(from, i, taken);
        used += taken;
        return taken;
    }

    /** Keeps some garbage until the next sweep. */
    void keepGarbage(long bytes) {
        arrivals.addGarbage(bytes);
        used += bytes;
    }

    /** Commits as much as is in use. */
    void expandToFit(long unit) {
        if (used > capacity) {
            capacity = Math.min(maxCapacity, Alignment.up(used, unit));
        }
    }

    /** Frees what is dead, and closes the gaps. */
    Garbage compact(long clock) {
        return sweep(clock);
    }

    /** Frees what was dead at a clock. */
    Garbage sweep(long clock) {
        long[] dead = new long[2];
        for (int i = 0; i < arrivals.count(); i++) {
            if (arrivals.death(i) <= clock) {
                dead[arrivals.size(i) <= SMALL_BYTES ? 0 : 1] += arrivals.bytes(i);
                continue;
            }
            liveWork += arrivals.work(i);
            if (arrivals.death(i) != Trace.NEVER) {
                mortals.add(new Mortal(arrivals.death(i), arrivals.bytes(i), arrivals.size(i), arrivals.work(i)));
            }
        }
        arrivals.clear();
        while (!mortals.isEmpty() && mortals.element().death() <= clock) {
            Mortal mortal = mortals.remove();
            dead[mortal.size() <= SMALL_BYTES ? 0 : 1] += mortal.bytes();
            liveWork -= mortal.work();
        }
        used -= dead[0] + dead[1];
        return new Garbage(dead[0], dead[1]);
    }
}
