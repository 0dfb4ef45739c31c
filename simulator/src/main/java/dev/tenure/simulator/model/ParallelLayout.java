package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.up;

import dev.tenure.simulator.flags.HeapSizes;

/**
 * Where Parallel's young spaces lie: eden at the bottom, both survivors above it. The occupied survivor cannot move,
 * so the spaces reach the sizes that the policy wants only over several collections, and the survivors can differ.
 */
final class ParallelLayout {
    private record Extent(long start, long end) {
        long bytes() {
            return end - start;
        }
    }

    private final long unit;
    private final long minYoung;
    private final long maxYoung;
    private long top;
    private long eden;
    private Extent from;
    private Extent to;

    ParallelLayout(HeapSizes sizes, long unit) {
        this.unit = unit;
        minYoung = sizes.minYoung();
        maxYoung = sizes.maxYoung();
        top = sizes.initialYoung();
        eden = sizes.initialEden();
        to = new Extent(eden, eden + sizes.initialSurvivor());
        from = new Extent(to.end(), top);
    }

    long eden() {
        return eden;
    }

    long fromSpace() {
        return from.bytes();
    }

    long toSpace() {
        return to.bytes();
    }

    void swap() {
        Extent filled = to;
        to = from;
        from = filled;
    }

    /** Lays out an empty eden and to-space around the occupied survivor. */
    void resize(long wantedEden, long wantedSurvivor, long fromUsed) {
        long wanted = wantedEden + 2 * wantedSurvivor;
        long occupiedEnd = from.start() + Math.max(unit, up(fromUsed, unit));
        boolean fromIsLower = from.start() < to.start();
        top = Math.max(clamp(wanted, minYoung, maxYoung), fromIsLower ? to.start() + unit : occupiedEnd);
        long edenEnd;
        if (fromIsLower) {
            edenEnd = from.start();
            if (top - wantedSurvivor < from.end()) {
                from = new Extent(from.start(), Math.min(from.end(), occupiedEnd));
            }
            to = new Extent(Math.max(from.end(), top - wantedSurvivor), top);
        } else {
            from = new Extent(from.start(), Math.min(from.end(), top));
            long end = clamp(top - wantedSurvivor, 2 * unit, from.start());
            to = new Extent(Math.max(unit, end - wantedSurvivor), end);
            edenEnd = to.start();
        }
        // A generation at its lower bound has slack, which eden takes.
        eden = wanted <= minYoung ? edenEnd : Math.min(wantedEden, edenEnd);
    }
}
