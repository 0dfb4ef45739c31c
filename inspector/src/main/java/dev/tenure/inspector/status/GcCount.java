package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How often one kind of collection has run, as jstat counts it.
 *
 * @param pauseMillis null where the JVM's figure includes concurrent work
 */
public record GcCount(
        String name,
        Kind kind,
        long count,
        @Nullable Double pauseMillis,
        @Nullable Double lastPauseMillis) {

    public enum Kind {
        /** G1's mixed collections count as young. */
        YOUNG,
        FULL,
        /** The pauses or phases of concurrent cycles, several to a cycle. */
        CONCURRENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int SLOTS = 3;

    static List<GcCount> of(@Nullable Collector collector, Counters counters) {
        List<GcCount> counts = new ArrayList<>();
        for (int slot = 0; slot < SLOTS; slot++) {
            String prefix = "sun.gc.collector." + slot + ".";
            String given = counters.text(prefix + "name");
            long count = counters.number(prefix + "invocations");
            if (given.isEmpty() || (collector == Collector.SHENANDOAH && slot == 0)) {
                continue;
            }
            if (collector == Collector.SHENANDOAH) {
                // It books every phase, concurrent or not, as a full collection.
                counts.add(new GcCount("Cycle phases", Kind.CONCURRENT, count, null, null));
                continue;
            }
            Kind kind = collector == Collector.ZGC ? Kind.CONCURRENT : Kind.values()[slot];
            String name = switch (kind) {
                case YOUNG -> "Young";
                case FULL -> "Full";
                case CONCURRENT ->
                    given.contains("minor")
                            ? "Minor cycle pauses"
                            : given.contains("major") ? "Major cycle pauses" : "Cycle pauses";
            };
            if (collector == Collector.CMS && kind == Kind.FULL) {
                // CMS books its two marking pauses here as well.
                name = "Cycle pauses and full";
                kind = Kind.CONCURRENT;
            } else if (collector == Collector.CMS && kind == Kind.CONCURRENT) {
                continue;
            }
            double last = counters.millis(prefix + "lastExitTime") - counters.millis(prefix + "lastEntryTime");
            counts.add(new GcCount(name, kind, count, counters.millis(prefix + "time"), last > 0 ? last : null));
        }
        return counts;
    }
}
