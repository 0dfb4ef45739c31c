package dev.tenure.analysis.history;

import dev.tenure.simulator.PromotionRule;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One pause, concurrent cycle or allocation stall. What its source cannot know is marked as the fields say.
 *
 * @param number the log's own {@code GC(n)}, or the count of events before it where the log has none
 * @param name the log's name for it, such as "Young (Mixed)"
 * @param cause empty where the log gives none
 * @param failure what went wrong in it, such as "promotion failed", or empty
 * @param atMillis when it ended, on a clock that runs through all the runs in the log; NaN without time stamps
 * @param millis how long it took
 * @param allocatedBytes since the event before, or -1
 * @param promotedBytes copied from young to old by a young collection, or -1
 * @param directToOldBytes the least that got into old in another way since the event before
 * @param rule the rule behind its promotion, where it promoted and the log shows why
 */
public record GcEvent(
        long number,
        Kind kind,
        String name,
        String cause,
        String failure,
        double atMillis,
        double millis,
        Spaces spaces,
        Tenuring tenuring,
        long allocatedBytes,
        long promotedBytes,
        long directToOldBytes,
        @Nullable PromotionRule rule) {

    public static final String EVACUATION_FAILED = "evacuation failed";
    public static final String PROMOTION_FAILED = "promotion failed";
    public static final String CONCURRENT_MODE_FAILURE = "concurrent mode failure";

    /** Which events to show when not all fit. */
    public static final Comparator<GcEvent> NOTABILITY = Comparator.comparing(
                    (GcEvent event) -> event.kind == Kind.FULL)
            .thenComparing(event -> event.spaces.heap != null)
            .thenComparingDouble(GcEvent::pauseMillis);

    public enum Kind {
        YOUNG,
        MIXED,
        FULL,
        /** The pause that ends a concurrent marking. */
        REMARK,
        /** Any other pause of a concurrent cycle. */
        PHASE,
        /** A whole cycle of ZGC. */
        CYCLE,
        /** A concurrent phase that frees memory. */
        CLEANUP,
        /** One thread waited for memory. */
        STALL;

        public boolean isPause() {
            return compareTo(PHASE) <= 0;
        }

        public boolean isCollection() {
            return compareTo(FULL) <= 0;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Each is null where the log does not give it. Young includes survivor; old does not include humongous.
     *
     * @param regionBytes 0 unless the collector is G1
     */
    public record Spaces(
            @Nullable Change heap,
            @Nullable Change young,
            @Nullable Change survivor,
            @Nullable Change old,
            @Nullable Change humongous,
            @Nullable Change metaspace,
            long regionBytes) {
        public static final Spaces UNKNOWN = new Spaces(null, null, null, null, null, null, 0);
    }

    /**
     * Ages, as far as the log gives them.
     *
     * @param threshold the one in force, or -1
     * @param bytesByAge what survivor space held afterwards, from age 1 up; empty if not logged
     */
    public record Tenuring(int threshold, int maxThreshold, long[] bytesByAge) {
        public static final Tenuring UNKNOWN = new Tenuring(-1, -1, new long[0]);
    }

    /** An event of which counters tell only this much. */
    public static GcEvent counted(Kind kind, String cause, Tenuring tenuring, @Nullable PromotionRule rule) {
        return new GcEvent(-1, kind, "", cause, "", Double.NaN, 0, Spaces.UNKNOWN, tenuring, -1, -1, 0, rule);
    }

    public double pauseMillis() {
        return kind.isPause() ? millis : 0;
    }
}
