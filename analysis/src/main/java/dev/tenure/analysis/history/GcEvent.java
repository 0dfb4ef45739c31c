package dev.tenure.analysis.history;

import dev.tenure.simulator.PromotionRule;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One pause, concurrent cycle or allocation stall. What its source cannot know is marked as the fields say.
 *
 * @param number the source's own, as in a log's {@code GC(n)}; or the count of events before it where there is none
 * @param name as a unified log names it, such as "Young (Mixed)"
 * @param cause empty where the source gives none
 * @param atMillis when it ended, on a clock that runs through all the runs of the JVM; NaN without time stamps
 * @param millis how long it took
 * @param allocatedBytes since the event before, or -1
 * @param promotedBytes copied from young to old by a young collection, or -1
 * @param directToOldBytes the least that got into old in another way since the event before
 */
public record GcEvent(
        long number,
        Kind kind,
        String name,
        String cause,
        Failure failure,
        double atMillis,
        double millis,
        Timing timing,
        Spaces spaces,
        Tenuring tenuring,
        long allocatedBytes,
        long promotedBytes,
        long directToOldBytes,
        Rules rules) {

    public enum Failure {
        NONE(""),
        EVACUATION("evacuation failed"),
        PROMOTION("promotion failed"),
        CONCURRENT_MODE("concurrent mode failure");

        private final String words;

        Failure(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /**
     * Why a young collection promoted.
     *
     * @param overflowed whether survivor space had no room for all that survived
     * @param overflowBytes what was promoted for that reason alone
     * @param byAge the rule behind the rest; null where the source does not show the threshold
     */
    public record Rules(
            boolean overflowed,
            long overflowBytes,
            @Nullable PromotionRule byAge) {
        public static final Rules UNKNOWN = new Rules(false, 0, null);
    }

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
     * Each is null where the source does not give it. Young includes survivor; old does not include humongous.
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
     * Ages, as far as the source gives them.
     *
     * @param threshold the one in force, or -1
     * @param bytesByAge what survivor space held afterwards, from age 1 up; empty if not logged
     */
    public record Tenuring(int threshold, int maxThreshold, long[] bytesByAge) {
        public static final Tenuring UNKNOWN = new Tenuring(-1, -1, new long[0]);
    }

    /** An event of which counters tell only this much. */
    public static GcEvent counted(Kind kind, String cause, Tenuring tenuring, boolean overflowed) {
        return new GcEvent(
                -1,
                kind,
                "",
                cause,
                Failure.NONE,
                Double.NaN,
                0,
                Timing.UNKNOWN,
                Spaces.UNKNOWN,
                tenuring,
                -1,
                -1,
                0,
                new Rules(overflowed, 0, null));
    }

    /** The rule by which it moved most to old; null if it moved nothing, or the source does not show why. */
    public @Nullable PromotionRule rule() {
        if (kind == Kind.FULL) {
            return spaces.young != null && spaces.young.before() > 0 ? PromotionRule.FULL_COMPACTION : null;
        }
        return promotedBytes > 0 && 2 * rules.overflowBytes >= promotedBytes
                ? PromotionRule.SURVIVOR_OVERFLOW
                : rules.byAge;
    }

    /** Whether it is a pause in which Shenandoah finished a cycle that had run out of memory. */
    public boolean isDegenerated() {
        return name.startsWith("Degenerated");
    }

    /** How long the application stood still, with the time that its threads took to stop. */
    public double stoppedMillis() {
        return pauseMillis() + Math.max(0, timing.safepointMillis());
    }

    public double pauseMillis() {
        return kind.isPause() ? millis : 0;
    }
}
