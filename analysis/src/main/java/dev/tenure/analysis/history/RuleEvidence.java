package dev.tenure.analysis.history;

import dev.tenure.recording.Tenuring;
import dev.tenure.simulator.PromotionRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Infers why a young collection promoted. No source says so, but an overflow leaves survivor space full or promotes more
 * than was old enough. What was old enough is put down to the threshold, and only the rest to the overflow.
 *
 * @param threshold the one in force, or -1
 */
record RuleEvidence(
        Observation seen,
        @Nullable Observation previous,
        @Nullable Observation next,
        int threshold) {

    private static final long COPY_BUFFERS = 64 << 10;
    private static final int FEW_REGIONS = 8;

    GcEvent.Rules rules(long promoted) {
        if (seen.failure != GcEvent.Failure.NONE) {
            // What could not be copied stays where it is, and counts as old whatever its age.
            return GcEvent.Rules.UNKNOWN;
        }
        long eligible = oldEnough();
        long rounding = Math.max(COPY_BUFFERS, seen.regionBytes);
        boolean beyondAges = eligible >= 0 && promoted * Tenuring.FULL > eligible + rounding;
        if (threshold == 0 || (!beyondAges && !isSurvivorFull())) {
            return new GcEvent.Rules(false, 0, byAge());
        }
        // G1's last region counts as full with one object in it, which matters where there are few.
        boolean coarse = seen.bytesByAge.length == 0 && survivorCapacity() < FEW_REGIONS * seen.regionBytes;
        if (!beyondAges && coarse && promoted <= eligible) {
            return GcEvent.Rules.UNKNOWN;
        }
        PromotionRule byAge = byAge();
        long aged = byAge == null ? 0 : Math.min(promoted, likelyOldEnough(Math.max(0, eligible)));
        return new GcEvent.Rules(true, promoted - aged, byAge);
    }

    /** Without a table of ages, the survivors are taken to be spread evenly over the ages up to the threshold. */
    private long likelyOldEnough(long most) {
        return threshold > 1 && previous != null && previous.bytesByAge.length == 0 ? most / threshold : most;
    }

    private @Nullable PromotionRule byAge() {
        if (threshold >= 0 && seen.maxThreshold >= 0) {
            return threshold < seen.maxThreshold ? PromotionRule.DYNAMIC_THRESHOLD : PromotionRule.AGE_THRESHOLD;
        }
        // Parallel moves its threshold by pause times, which the sizes do not show.
        long capacity = survivorCapacity();
        if (previous == null
                || previous.young == null
                || capacity <= 0
                || seen.collector == GarbageCollector.PARALLEL) {
            return null;
        }
        // The others lower it once survivor space is more than half full, by default.
        return previous.young.after() > capacity / 2 ? PromotionRule.DYNAMIC_THRESHOLD : PromotionRule.AGE_THRESHOLD;
    }

    /** The most that the threshold can have promoted, or -1. */
    private long oldEnough() {
        if (previous == null || previous.young == null) {
            return -1;
        }
        long[] ages = previous.bytesByAge;
        return threshold > 0 && ages.length > 0
                ? Arrays.stream(ages, Math.min(threshold - 1, ages.length), ages.length)
                        .sum()
                : previous.young.after();
    }

    private boolean isSurvivorFull() {
        long capacity = survivorCapacity();
        long used = seen.bytesByAge.length > 0 && seen.regionBytes > 0
                ? Arrays.stream(seen.bytesByAge).sum()
                : seen.young == null ? 0 : seen.young.after();
        return Tenuring.isFull(used, capacity);
    }

    private long survivorCapacity() {
        if (seen.survivor != null) {
            return seen.survivor.capacity();
        }
        // JDK 11 and older give eden plus one survivor space. Eden's share shows when it is full again.
        if (seen.young != null && next != null && next.young != null && next.cause.startsWith("Allocation")) {
            return seen.young.capacity() - (next.young.before() - seen.young.after());
        }
        return seen.collector == GarbageCollector.PARALLEL ? -1 : 2 * seen.desiredSurvivorBytes;
    }
}
