package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.diagnosis.Symptoms;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Pools;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Fates;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.End;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Spaces;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * A recording's collections as events, and their diagnosis. A recording cannot show that an evacuation or a promotion
 * failed, that a pause of Shenandoah degenerated, or how long a thread stalled.
 */
public final class RecordedHistory {
    private final Recording recording;
    private final CollectionHistory history;

    /** The collections in which a sample was seen to overflow. */
    private final BitSet overflows = new BitSet();

    public RecordedHistory(RecordedRun run) {
        recording = run.recording();
        history = run.history();
        Fates fates = new Fates(run);
        for (int sample = 0; sample < recording.samples().count(); sample++) {
            if (fates.rule(sample) == PromotionRule.SURVIVOR_OVERFLOW) {
                overflows.set(history.promotingCollection(sample));
            }
        }
    }

    public Pauses pauses() {
        Pauses.Builder pauses = new Pauses.Builder();
        for (Collection collection : recording.collections()) {
            if (collection.kind() != Collection.Kind.CONCURRENT_CYCLE) {
                pauses.add(collection.micros() / 1e3);
            }
        }
        return pauses.build();
    }

    public Diagnosis diagnosis() {
        Symptoms symptoms = new Symptoms();
        forEach(symptoms::add);
        End end = recording.end();
        return Diagnosis.of(
                symptoms,
                new Diagnosis.Subject(
                        recording.collector(),
                        maxHeap(),
                        (double) recording.durationMillis(),
                        end != null && end.outOfMemory()));
    }

    /** A census is the agent's doing, and no symptom of the application's, so it is left out. */
    private void forEach(Consumer<GcEvent> listener) {
        for (Collection collection : recording.collections()) {
            if (!collection.kind().isNumbered() || !history.isCensus(collection.number())) {
                listener.accept(event(collection));
            }
        }
    }

    private GcEvent event(Collection collection) {
        int number = collection.number();
        GcEvent.Kind kind = switch (collection.kind()) {
            case YOUNG -> GcEvent.Kind.YOUNG;
            case MIXED -> GcEvent.Kind.MIXED;
            case FULL -> GcEvent.Kind.FULL;
            case CONCURRENT_PAUSE ->
                collection.cause().equals(Collection.REMARK) ? GcEvent.Kind.REMARK : GcEvent.Kind.PHASE;
            case CONCURRENT_CYCLE -> GcEvent.Kind.CYCLE;
        };
        boolean young = kind == GcEvent.Kind.YOUNG || kind == GcEvent.Kind.MIXED;
        List<String> beans = recording.start().collectorBeans();
        boolean minor = collection.bean() >= 0
                && collection.bean() < beans.size()
                && beans.get(collection.bean()).contains("Minor");
        return new GcEvent(
                number,
                kind,
                minor ? "Minor Collection" : "",
                collection.cause(),
                "",
                collection.startMillis() + collection.micros() / 1e3,
                collection.micros() / 1e3,
                spaces(collection),
                young
                        ? new GcEvent.Tenuring(history.threshold(number), history.maxThreshold(), collection.ageTable())
                        : GcEvent.Tenuring.UNKNOWN,
                -1,
                kind == GcEvent.Kind.YOUNG ? history.promotedBytes(number) : -1,
                0,
                young && overflows.get(number) ? PromotionRule.SURVIVOR_OVERFLOW : null);
    }

    /** The capacities are the most that each space may grow to. */
    private GcEvent.Spaces spaces(Collection collection) {
        Pools pools = history.pools();
        if (!pools.areKnown(collection.before()) || !pools.areKnown(collection.after())) {
            return GcEvent.Spaces.UNKNOWN;
        }
        Spaces before = pools.spaces(collection.before());
        Spaces after = pools.spaces(collection.after());
        Change old = new Change(
                before.oldUsed(),
                after.oldUsed(),
                -1,
                pools.old(collection.after()).max());
        Change heap = new Change(before.used(), after.used(), -1, maxHeap());
        return new GcEvent.Spaces(heap, null, null, old, null, null, 0);
    }

    private long maxHeap() {
        return recording.flag("MaxHeapSize", -1);
    }
}
