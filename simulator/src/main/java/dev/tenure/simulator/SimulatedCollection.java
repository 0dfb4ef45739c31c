package dev.tenure.simulator;

import java.util.List;
import java.util.Locale;

/**
 * One pause of a simulation.
 *
 * @param clock the bytes allocated when it began
 * @param work what it copied or marked, in the unit of {@link PauseCosts#work}
 * @param threshold the tenuring threshold that it applied
 * @param ageTable the bytes in survivor space afterwards, by age; the first element is age 1
 * @param promotions what it moved to old, the most first
 */
public record SimulatedCollection(
        Kind kind,
        Trigger trigger,
        long clock,
        double pauseMillis,
        double work,
        Spaces before,
        Spaces after,
        int threshold,
        List<Long> ageTable,
        List<Promotion> promotions,
        List<Rule> rules) {

    public enum Kind {
        YOUNG,
        /** A young collection of G1 that also collects some old regions. */
        MIXED,
        FULL,
        /** A short pause within a concurrent cycle. It counts as neither young nor full. */
        CONCURRENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Trigger {
        EDEN_FULL("eden was full"),
        LARGE_ALLOCATION("a large object did not fit"),
        HUMONGOUS_ALLOCATION("a humongous object was allocated"),
        SYSTEM_GC("System.gc() was called"),
        METASPACE("metaspace passed its threshold"),
        CONCURRENT_CYCLE("a concurrent cycle needed a pause");

        private final String words;

        Trigger(String words) {
            this.words = words;
        }

        /** Words that can follow "because". */
        @Override
        public String toString() {
            return words;
        }
    }
}
