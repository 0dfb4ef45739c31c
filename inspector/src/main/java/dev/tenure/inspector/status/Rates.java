package dev.tenure.inspector.status;

import dev.tenure.inspector.status.GcCount.Kind;
import dev.tenure.inspector.status.Pool.Role;
import org.jspecify.annotations.Nullable;

/**
 * What happened between two looks at a JVM. The byte rates are estimated from how the spaces moved, and are null when
 * a collection hid that.
 *
 * @param promotedBytesPerSecond old's growth, which includes what was allocated there directly
 * @param pauseMillis measured
 */
public record Rates(
        @Nullable Long allocatedBytesPerSecond,
        @Nullable Long promotedBytesPerSecond,
        @Nullable Double pauseMillis) {

    public static final Rates UNKNOWN = new Rates(null, null, null);

    public static Rates between(Status before, Status after) {
        double seconds = Math.max(1, after.uptimeMillis() - before.uptimeMillis()) / 1e3;
        long young = after.count(Kind.YOUNG) - before.count(Kind.YOUNG);
        long full = after.count(Kind.FULL) - before.count(Kind.FULL);
        long concurrent = after.count(Kind.CONCURRENT) - before.count(Kind.CONCURRENT);
        long oldGrowth = after.used(Role.OLD) - before.used(Role.OLD);
        long allocated;
        if (young + full > 0) {
            // Each collection is taken to have found eden full.
            long edens = before.committed(Role.EDEN) + (young + full - 1) * after.committed(Role.EDEN);
            allocated = edens - before.used(Role.EDEN) + after.used(Role.EDEN);
        } else {
            allocated =
                    concurrent > 0 ? -1 : after.heap().used() - before.heap().used();
        }
        boolean oldKnown = !after.poolsOf(Role.OLD).isEmpty() && full == 0 && oldGrowth >= 0;
        Double pausedBefore = paused(before);
        Double pausedAfter = paused(after);
        return new Rates(
                allocated < 0 ? null : Math.round(allocated / seconds),
                oldKnown ? Math.round(oldGrowth / seconds) : null,
                pausedBefore == null || pausedAfter == null ? null : pausedAfter - pausedBefore);
    }

    private static @Nullable Double paused(Status status) {
        Double total = null;
        for (GcCount collection : status.collections()) {
            if (collection.pauseMillis() != null) {
                total = (total == null ? 0 : total) + collection.pauseMillis();
            }
        }
        return total;
    }
}
