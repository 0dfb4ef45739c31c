package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Flows;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a log's entries on one clock, and hands them on as observations. */
final class LogHistory {
    private final JvmFacts jvm;
    private final Flows flows;
    private final LogClock clock = new LogClock();
    private @Nullable Entry last;

    LogHistory(JvmFacts jvm, Consumer<GcEvent> sink) {
        this.jvm = jvm;
        flows = new Flows(sink);
    }

    void add(Entry entry) {
        if (last != null && entry.repeats(last)) {
            return;
        }
        last = entry;
        entry.collector = jvm.collector;
        entry.oldMayHaveShrunk = jvm.collector == GarbageCollector.CMS;
        if (jvm.collector == GarbageCollector.G1) {
            // G1 logs the threshold for this collection, and the others the one for the next.
            entry.threshold = entry.nextThreshold;
            entry.nextThreshold = -1;
        }
        entry.link = clock.advance(entry);
        entry.atMillis = clock.now();
        flows.add(entry);
    }

    void flush() {
        flows.flush();
    }

    LogClock clock() {
        return clock;
    }
}
