package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.down;
import static dev.tenure.simulator.flags.Alignment.up;

import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;

/**
 * The sizes that Parallel wants: first meet the pause goal, then the throughput goal, then save memory. HotSpot shrinks
 * for the pause goal only if a regression says that it helps; here it is taken to help.
 */
final class AdaptiveSizePolicy {
    private static final int READY_AFTER = 5;
    private static final int GROWTH_PERCENT = 20;
    private static final double SHRINK_SHARE = 0.05;
    private static final double COST_TOLERANCE = 1.1;
    private static final int MAJOR_COST_FADES_AFTER = 10;

    /** The history of one kind of collection. */
    private static final class History {
        final PaddedAverage pause = new PaddedAverage(25, 1);
        final PaddedAverage cost = new PaddedAverage(25, 0);
        final PaddedAverage interval = new PaddedAverage(25, 0);
        int count;
        int supplementPercent = 80;
        double lastEnd;

        void add(double start, double millis) {
            double period = Math.max(start + millis - lastEnd, 1e-6);
            count++;
            pause.add(millis);
            cost.add(millis / period);
            interval.add(period);
            lastEnd = start + millis;
        }
    }

    private final History minor = new History();
    private final History major = new History();
    private final PaddedAverage survived = new PaddedAverage(10, 3);
    private final PaddedAverage oldLive = new PaddedAverage(10, 0);
    private final Flags flags;
    private final HeapSizes sizes;
    private final long unit;
    private final double pauseGoal;
    private long survivor;
    private long promo;

    AdaptiveSizePolicy(Flags flags, HeapSizes sizes, long unit) {
        this.flags = flags;
        this.sizes = sizes;
        this.unit = unit;
        pauseGoal = flags.isSet(Flag.MaxGCPauseMillis) ? (double) flags.get(Flag.MaxGCPauseMillis) : Double.MAX_VALUE;
        survivor = sizes.initialSurvivor();
        promo = Math.min(sizes.initialEden(), sizes.initialOld());
    }

    void youngCollected(double start, double millis, Scavenge result) {
        minor.add(start, millis);
        survived.add((double) (result.survivedBytes() + (result.overflowed() ? result.promotedBytes() : 0)));
        if (isReady()) {
            survivor = clamp(survivorWanted(), unit, sizes.maxSurvivor());
        }
    }

    void fullCollected(double start, double millis, long live) {
        major.add(start, millis);
        oldLive.add((double) live);
    }

    long survivor() {
        return survivor;
    }

    int nextThreshold(int threshold, int max, boolean overflowed) {
        if (!isReady() || max == 0 || max > AgeTable.MAX_AGE) {
            return threshold;
        }
        if (overflowed
                || survivorWanted() > sizes.maxSurvivor()
                || minor.cost.average() > COST_TOLERANCE * major.cost.average()) {
            return Math.max(1, threshold - 1);
        }
        return major.cost.average() > COST_TOLERANCE * minor.cost.average() ? Math.min(max, threshold + 1) : threshold;
    }

    long nextEden(long eden, long limit, double now) {
        long wanted = Math.max(unit, up(adjusted(eden, eden + promo, minor, major, now), unit));
        return wanted > down(limit, unit) ? Math.max(eden, down(limit, unit)) : wanted;
    }

    /** The free space that old should have after a full collection. */
    long nextOldFree(long used, long eden, double expectedPromotion, double now) {
        long limit = Math.max(promo, sizes.maxOld() - (long) oldLive.average());
        promo = clamp(up(adjusted(promo, eden + promo, major, minor, now), unit), unit, down(limit, unit));
        long free = promo + (long) expectedPromotion;
        if (flags.isSet(Flag.MinHeapFreeRatio)) {
            free = Math.max(free, freeBeside(used, Flag.MinHeapFreeRatio));
        }
        return flags.isSet(Flag.MaxHeapFreeRatio) ? Math.min(free, freeBeside(used, Flag.MaxHeapFreeRatio)) : free;
    }

    /** The extra growth of a young JVM halves every eighth young and every second full collection. */
    void fadeSupplement(boolean full) {
        History history = full ? major : minor;
        if (history.count % (full ? 2 : 8) == 0) {
            history.supplementPercent /= 2;
        }
    }

    double cost() {
        return Math.min(1, minor.cost.average() + major.cost.average());
    }

    private long adjusted(long bytes, long together, History own, History other, double now) {
        if (Math.max(own.pause.padded(), other.pause.padded()) > pauseGoal) {
            return own.pause.padded() > other.pause.padded()
                    ? bytes - down((long) (bytes * SHRINK_SHARE), unit)
                    : bytes;
        }
        if (fadedCost(now) > 1.0 / (1 + flags.get(Flag.GCTimeRatio))) {
            long step = up(bytes / 100 * (GROWTH_PERCENT + own.supplementPercent), unit);
            return bytes + (long) (step * own.cost.average() / cost());
        }
        return isReady() ? bytes - (long) (bytes * SHRINK_SHARE * bytes / together) : bytes;
    }

    /** A full collection that is long past counts for less. */
    private double fadedCost(double now) {
        double horizon = MAJOR_COST_FADES_AFTER * major.interval.average();
        double since = now - major.lastEnd;
        return minor.cost.average() + major.cost.average() * (since > horizon ? horizon / since : 1);
    }

    private long freeBeside(long used, Flag ratio) {
        return (long) (used * flags.share(ratio) / (1 - flags.share(ratio)));
    }

    private long survivorWanted() {
        return up((long) survived.padded(), unit);
    }

    private boolean isReady() {
        return minor.count >= READY_AFTER;
    }
}
