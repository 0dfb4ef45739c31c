package dev.tenure.analysis.history;

import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.GcEvent.Spaces;
import dev.tenure.analysis.history.GcEvent.Tenuring;
import dev.tenure.analysis.history.Observation.Link;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns observations into events: what was allocated and promoted shows only in the difference between neighbours. */
public final class Flows {
    private static final Change EMPTY = new Change(0, 0, -1, -1);

    private final Consumer<GcEvent> sink;

    /** An event waits for the next, whose sizes may show how large its survivor space was. */
    private @Nullable Observation held;

    private @Nullable Observation lastCollection;
    private @Nullable Change lastHeap;
    private int nextThreshold = -1;
    private long survivorBytes;
    private long count;

    public Flows(Consumer<GcEvent> sink) {
        this.sink = sink;
    }

    /** Its times may still be added to, until the next one comes. */
    public void add(Observation seen) {
        if (held != null) {
            emit(held, seen);
        }
        held = seen;
    }

    public void flush() {
        if (held != null) {
            emit(held, null);
            held = null;
        }
    }

    private void emit(Observation seen, @Nullable Observation next) {
        Link link = seen.link;
        if (link != Link.NEXT) {
            lastCollection = link == Link.LAUNCH ? emptyHeap() : null;
            survivorBytes = 0;
            lastHeap = link == Link.LAUNCH ? EMPTY : null;
            nextThreshold = link == Link.LAUNCH && seen.collector != GarbageCollector.PARALLEL ? seen.maxThreshold : -1;
        }
        if (seen.kind == Kind.YOUNG
                && seen.young == null
                && next != null
                && next.kind == Kind.FULL
                && next.survivor != null) {
            seen.splitWith(next, next.survivor.before());
        }
        int threshold = seen.threshold >= 0 ? seen.threshold : seen.maxThreshold == 0 ? 0 : nextThreshold;
        long promoted = seen.promotedBytes >= 0 || seen.kind != Kind.YOUNG || seen.old == null
                ? seen.promotedBytes
                : Math.max(0, seen.old.growth());
        long direct = directToOld(seen);
        long compacted = seen.kind == Kind.FULL && seen.old != null ? Math.max(0, seen.old.growth()) : 0;
        sink.accept(new GcEvent(
                seen.id < 0 && seen.kind != Kind.STALL ? count++ : seen.id,
                seen.kind,
                seen.name,
                seen.cause,
                seen.failure,
                seen.atMillis,
                seen.millis,
                seen.timing.build(seen.kind),
                new Spaces(
                        seen.heap,
                        seen.young,
                        survivor(seen),
                        seen.old,
                        seen.humongous,
                        seen.metaspace,
                        seen.regionBytes),
                new Tenuring(seen.kind == Kind.FULL ? -1 : threshold, seen.maxThreshold, seen.bytesByAge),
                allocated(seen, direct),
                promoted,
                direct + compacted,
                promoted > 0
                        ? new RuleEvidence(seen, lastCollection, next, threshold).rules(promoted)
                        : GcEvent.Rules.UNKNOWN));
        remember(seen);
    }

    /** Where the source gives only young, what a young collection leaves there is in survivor space. */
    private @Nullable Change survivor(Observation seen) {
        if (seen.survivor != null || seen.young == null) {
            return seen.survivor;
        }
        long after = seen.kind == Kind.FULL ? 0 : seen.young.growth() == 0 ? survivorBytes : seen.young.after();
        Change survivor = new Change(survivorBytes, after, -1, -1);
        survivorBytes = after;
        return survivor;
    }

    private void remember(Observation seen) {
        // Serial logs no generations for a young collection that it refused.
        if (seen.kind.isCollection() && seen.young != null) {
            lastCollection = seen;
        }
        if (seen.heap != null && countsAllocation(seen)) {
            lastHeap = seen.heap;
        }
        nextThreshold = seen.nextThreshold >= 0 ? seen.nextThreshold : nextThreshold;
    }

    /** ZGC and Shenandoah free while the application allocates, so their sizes do not show how much that was. */
    private static boolean countsAllocation(Observation seen) {
        return seen.collector == GarbageCollector.G1
                || (seen.kind.isCollection() && seen.collector != GarbageCollector.SHENANDOAH);
    }

    private long allocated(Observation seen, long direct) {
        if (seen.heap == null || lastHeap == null || !countsAllocation(seen)) {
            return -1;
        }
        if (seen.oldMayHaveShrunk && seen.young != null && lastCollection != null && lastCollection.young != null) {
            return Math.max(0, seen.young.before() - lastCollection.young.after()) + direct;
        }
        return Math.max(0, seen.heap.before() - lastHeap.after());
    }

    /** Old's growth between two collections. What a concurrent cycle freed meanwhile hides some of it. */
    private long directToOld(Observation seen) {
        if (lastCollection == null) {
            return 0;
        }
        boolean regions = seen.humongous != null;
        Change now = regions ? seen.humongous : seen.old;
        Change then = regions ? lastCollection.humongous : lastCollection.old;
        long growth = now == null || then == null ? 0 : now.before() - then.after();
        // Sizes are rounded to kilobytes, and old's may be the difference of two.
        return growth > 2_048 ? growth : 0;
    }

    private static Observation emptyHeap() {
        Observation seen = new Observation();
        seen.young = EMPTY;
        seen.survivor = EMPTY;
        seen.old = EMPTY;
        seen.humongous = EMPTY;
        return seen;
    }
}
