package dev.tenure.agent.gc;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import dev.tenure.recording.event.Collection;
import org.jspecify.annotations.Nullable;

/**
 * One kind of pause or cycle. Its MXBean has the pools around the last one, and times in milliseconds; its counters
 * have the exact times. It has at least one of the two.
 */
record Collector(Collection.Kind kind, @Nullable GarbageCollectorMXBean bean, GcCounters.@Nullable Pauses counters) {
    /**
     * A collector's figures at one moment.
     *
     * @param lastStartMicros as the JVM's uptime; -1 if only {@code last} tells
     * @param last null before the first collection, and where there is no MXBean
     */
    record Tally(
            long count,
            long totalMicros,
            long lastStartMicros,
            long lastMicros,
            @Nullable GcInfo last) {}

    long count() {
        return counters != null ? counters.count() : bean == null ? 0 : bean.getCollectionCount();
    }

    Tally read() {
        long count = count();
        GcInfo last = bean == null || count == 0 ? null : bean.getLastGcInfo();
        if (counters != null) {
            return new Tally(count, counters.totalMicros(), counters.lastStartMicros(), counters.lastMicros(), last);
        }
        long total = bean == null ? 0 : bean.getCollectionTime();
        return new Tally(count, 1_000 * total, -1, last == null ? 0 : 1_000 * last.getDuration(), last);
    }
}
