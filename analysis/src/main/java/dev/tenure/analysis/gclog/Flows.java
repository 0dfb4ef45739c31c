package dev.tenure.analysis.gclog;

import dev.tenure.analysis.gclog.LogClock.Link;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.GcEvent.Spaces;
import dev.tenure.analysis.history.GcEvent.Tenuring;
import dev.tenure.simulator.PromotionRule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns entries into events: what was allocated and promoted shows only in the difference between neighbours. */
final class Flows {
    private static final Change EMPTY = new Change(0, 0, -1, -1);

    private final JvmFacts jvm;
    private final Consumer<GcEvent> sink;
    private final LogClock clock = new LogClock();

    /** An event waits for the next, whose sizes may show how large its survivor space was. */
    private @Nullable Entry held;

    private @Nullable Entry lastCollection;
    private @Nullable Change lastHeap;
    private int nextThreshold = -1;
    private long survivorBytes;
    private long count;

    Flows(JvmFacts jvm, Consumer<GcEvent> sink) {
        this.jvm = jvm;
        this.sink = sink;
    }

    LogClock clock() {
        return clock;
    }

    void add(Entry entry) {
        if (held != null && entry.repeats(held)) {
            return;
        }
        if (held != null) {
            emit(held, entry);
        }
        entry.collector = jvm.collector;
        held = entry;
    }

    void flush() {
        if (held != null) {
            emit(held, null);
            held = null;
        }
    }

    private void emit(Entry entry, @Nullable Entry next) {
        Link link = clock.advance(entry);
        if (link != Link.NEXT) {
            lastCollection = link == Link.LAUNCH ? emptyHeap() : null;
            survivorBytes = 0;
            lastHeap = link == Link.LAUNCH ? EMPTY : null;
            nextThreshold = link == Link.LAUNCH && !entry.collector.equals(JvmFacts.PARALLEL) ? entry.maxThreshold : -1;
        }
        if (entry.kind == Kind.YOUNG
                && entry.young == null
                && next != null
                && next.kind == Kind.FULL
                && next.survivor != null) {
            entry.splitWith(next, next.survivor.before());
        }
        // G1 logs the threshold for this collection, the others for the next.
        int threshold =
                entry.collector.equals(JvmFacts.G1) || entry.maxThreshold == 0 ? entry.newThreshold : nextThreshold;
        long promoted = entry.kind == Kind.YOUNG && entry.old != null ? Math.max(0, entry.old.growth()) : -1;
        long direct = directToOld(entry);
        PromotionRule rule = entry.kind == Kind.FULL && entry.young != null && entry.young.before() > 0
                ? PromotionRule.FULL_COMPACTION
                : promoted > 0 ? new RuleEvidence(entry, lastCollection, next, threshold).rule(promoted) : null;
        long compacted = entry.kind == Kind.FULL && entry.old != null ? Math.max(0, entry.old.growth()) : 0;
        sink.accept(new GcEvent(
                entry.id < 0 && entry.kind != Kind.STALL ? count++ : entry.id,
                entry.kind,
                entry.name,
                entry.cause,
                entry.failure,
                clock.now(),
                entry.millis,
                new Spaces(
                        entry.heap,
                        entry.young,
                        survivor(entry),
                        entry.old,
                        entry.humongous,
                        entry.metaspace,
                        entry.regionBytes),
                new Tenuring(entry.kind == Kind.FULL ? -1 : threshold, entry.maxThreshold, entry.bytesByAge),
                allocated(entry, direct),
                promoted,
                direct + compacted,
                rule));
        remember(entry);
    }

    /** Where the log gives only young, what a young collection leaves there is in survivor space. */
    private @Nullable Change survivor(Entry entry) {
        if (entry.survivor != null || entry.young == null) {
            return entry.survivor;
        }
        long after = entry.kind == Kind.FULL ? 0 : entry.young.growth() == 0 ? survivorBytes : entry.young.after();
        Change survivor = new Change(survivorBytes, after, -1, -1);
        survivorBytes = after;
        return survivor;
    }

    private void remember(Entry entry) {
        // Serial logs no generations for a young collection that it refused.
        if (entry.kind.isCollection() && entry.young != null) {
            lastCollection = entry;
        }
        if (entry.heap != null && countsAllocation(entry)) {
            lastHeap = entry.heap;
        }
        nextThreshold = entry.newThreshold >= 0 ? entry.newThreshold : nextThreshold;
    }

    /** ZGC and Shenandoah free while the application allocates, so their sizes do not show how much that was. */
    private static boolean countsAllocation(Entry entry) {
        return entry.collector.equals(JvmFacts.G1)
                || (entry.kind.isCollection() && !entry.collector.equals(JvmFacts.SHENANDOAH));
    }

    private long allocated(Entry entry, long direct) {
        if (entry.heap == null || lastHeap == null || !countsAllocation(entry)) {
            return -1;
        }
        // CMS sweeps old between collections.
        if (entry.collector.equals(JvmFacts.CMS)
                && entry.young != null
                && lastCollection != null
                && lastCollection.young != null) {
            return Math.max(0, entry.young.before() - lastCollection.young.after()) + direct;
        }
        return Math.max(0, entry.heap.before() - lastHeap.after());
    }

    /** Old's growth between two collections. What a concurrent cycle freed meanwhile hides some of it. */
    private long directToOld(Entry entry) {
        if (lastCollection == null) {
            return 0;
        }
        boolean regions = entry.humongous != null;
        Change now = regions ? entry.humongous : entry.old;
        Change then = regions ? lastCollection.humongous : lastCollection.old;
        long growth = now == null || then == null ? 0 : now.before() - then.after();
        // Sizes are rounded to kilobytes, and old's may be the difference of two.
        return growth > 2_048 ? growth : 0;
    }

    private static Entry emptyHeap() {
        Entry entry = new Entry();
        entry.young = EMPTY;
        entry.survivor = EMPTY;
        entry.old = EMPTY;
        entry.humongous = EMPTY;
        return entry;
    }
}
