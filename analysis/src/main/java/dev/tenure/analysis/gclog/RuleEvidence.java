package dev.tenure.analysis.gclog;

import dev.tenure.simulator.PromotionRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Infers why a young collection promoted. A log never says so, but an overflow leaves survivor space full or promotes
 * more than was old enough; anything else was the threshold's doing.
 *
 * @param threshold the one in force, or -1
 */
record RuleEvidence(
        Entry entry, @Nullable Entry previous, @Nullable Entry next, int threshold) {
    /** Workers' copy buffers keep a space from filling to the last byte. */
    private static final double FULL = 0.97;

    private static final long COPY_BUFFERS = 64 << 10;
    private static final int FEW_REGIONS = 8;

    @Nullable
    PromotionRule rule(long promoted) {
        long eligible = oldEnough();
        long rounding = Math.max(COPY_BUFFERS, entry.regionBytes);
        if (threshold != 0 && eligible >= 0 && promoted * FULL > eligible + rounding) {
            return PromotionRule.SURVIVOR_OVERFLOW;
        }
        if (threshold != 0 && isSurvivorFull()) {
            // G1's last region counts as full with one object in it, which matters where there are few.
            boolean coarse = entry.bytesByAge.length == 0 && survivorCapacity() < FEW_REGIONS * entry.regionBytes;
            return coarse && promoted <= eligible ? null : PromotionRule.SURVIVOR_OVERFLOW;
        }
        if (threshold >= 0 && entry.maxThreshold >= 0) {
            return threshold < entry.maxThreshold ? PromotionRule.DYNAMIC_THRESHOLD : PromotionRule.AGE_THRESHOLD;
        }
        // Parallel moves its threshold by pause times, which the sizes do not show.
        long capacity = survivorCapacity();
        if (previous == null || previous.young == null || capacity <= 0 || entry.collector.equals(JvmFacts.PARALLEL)) {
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
        long used = entry.bytesByAge.length > 0 && entry.regionBytes > 0
                ? Arrays.stream(entry.bytesByAge).sum()
                : entry.young == null ? 0 : entry.young.after();
        return capacity > 0 && used >= FULL * capacity;
    }

    private long survivorCapacity() {
        if (entry.survivor != null) {
            return entry.survivor.capacity();
        }
        // JDK 11 and older give eden plus one survivor space. Eden's share shows when it is full again.
        if (entry.young != null && next != null && next.young != null && next.cause.startsWith("Allocation")) {
            return entry.young.capacity() - (next.young.before() - entry.young.after());
        }
        return entry.collector.equals(JvmFacts.PARALLEL) ? -1 : 2 * entry.desiredSurvivorBytes;
    }
}
