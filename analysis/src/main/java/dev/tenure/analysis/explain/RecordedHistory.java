package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.Flows;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Observation;
import dev.tenure.analysis.history.Observation.Link;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Pools;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.Tally;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Start;
import dev.tenure.simulator.Spaces;
import java.util.List;

/** Gives a recording's collections as a history. */
public final class RecordedHistory {
    private final Recording recording;
    private final CollectionHistory history;
    private final long maxHeap;
    private final long regionBytes;
    private final long survivorRatio;
    private int lastNumber;

    private RecordedHistory(RecordedRun run) {
        recording = run.recording();
        history = run.history();
        maxHeap = recording.flag("MaxHeapSize", -1);
        regionBytes = recording.isG1() ? recording.flag("G1HeapRegionSize", 0) : 0;
        survivorRatio = recording.flag("SurvivorRatio", -1);
    }

    public static GcSummary of(RecordedRun run) {
        return new RecordedHistory(run).summary();
    }

    private GcSummary summary() {
        Tally tally = new Tally();
        Flows flows = new Flows(event -> {
            if (event.kind().isCollection() && history.isCensus((int) event.number())) {
                tally.addRequested(event);
            } else {
                tally.add(event);
            }
        });
        recording.collections().forEach(collection -> flows.add(observe(collection)));
        flows.flush();
        Start start = recording.start();
        End end = recording.end();
        return tally.summary(
                Source.RECORDING,
                GcSummary.Jvm.of(
                        recording.collector(),
                        start.javaVersion(),
                        maxHeap,
                        recording.flag("InitialHeapSize", -1),
                        start.memoryBytes(),
                        List.of()),
                GcSummary.Extent.of((double) recording.durationMillis(), /* lostEnd= */ false),
                end != null && end.outOfMemory());
    }

    private Observation observe(Collection collection) {
        Observation seen = new Observation();
        int number = collection.number();
        seen.id = number;
        seen.collector = recording.collector();
        seen.millis = collection.micros() / 1e3;
        seen.atMillis = collection.startMillis() + seen.millis - recording.originMillis();
        name(seen, collection);
        addSpaces(seen, collection);
        if (collection.kind().isNumbered()) {
            boolean first = number == 1 && !recording.start().attached();
            seen.link = first ? Link.LAUNCH : number == lastNumber + 1 && seen.heap != null ? Link.NEXT : Link.GAP;
            lastNumber = number;
        }
        if (seen.kind == Kind.YOUNG || seen.kind == Kind.MIXED) {
            seen.threshold = history.threshold(number);
            seen.maxThreshold = history.maxThreshold();
            seen.bytesByAge = collection.ageTable();
            seen.promotedBytes = seen.kind == Kind.YOUNG && seen.heap != null ? history.promotedBytes(number) : -1;
            seen.failure = evacuationFailed(seen) ? Failure.EVACUATION : Failure.NONE;
        }
        return seen;
    }

    /** No counter says so. But G1 cannot have copied more than was free, so the rest must have stayed in place. */
    private boolean evacuationFailed(Observation seen) {
        return recording.isG1()
                && maxHeap > 0
                && seen.heap != null
                && seen.survivor != null
                && seen.promotedBytes >= 0
                && seen.promotedBytes + seen.survivor.after() > maxHeap - seen.heap.before();
    }

    private void name(Observation seen, Collection collection) {
        seen.kind = switch (collection.kind()) {
            case YOUNG -> Kind.YOUNG;
            case MIXED -> Kind.MIXED;
            case FULL -> Kind.FULL;
            case CONCURRENT_PAUSE -> collection.cause().equals(Collection.REMARK) ? Kind.REMARK : Kind.PHASE;
            case CONCURRENT_CYCLE -> Kind.CYCLE;
        };
        // The agent gives G1's concurrent pauses their names in place of a cause.
        boolean named = collection.cause().equals(Collection.REMARK)
                || collection.cause().equals(Collection.CLEANUP);
        seen.cause = named ? "" : collection.cause();
        seen.name = switch (collection.kind()) {
            case YOUNG -> "Young";
            case MIXED -> "Young (Mixed)";
            case FULL -> "Full";
            case CONCURRENT_PAUSE -> named ? collection.cause() : "Pause in a cycle";
            case CONCURRENT_CYCLE -> cycleName(collection.bean());
        };
    }

    private String cycleName(int bean) {
        List<String> beans = recording.start().collectorBeans();
        String name = bean >= 0 && bean < beans.size() ? beans.get(bean) : "";
        return (name.contains("Minor") ? "Minor" : name.contains("Major") ? "Major" : "Garbage") + " Collection";
    }

    /** The capacities of old and of the heap are the most that they may grow to. */
    private void addSpaces(Observation seen, Collection collection) {
        Pools pools = history.pools();
        if (!pools.areKnown(collection.before()) || !pools.areKnown(collection.after())) {
            return;
        }
        Spaces before = pools.spaces(collection.before());
        Spaces after = pools.spaces(collection.after());
        seen.heap = new Change(before.used(), after.used(), -1, maxHeap);
        seen.old = new Change(
                before.oldUsed(),
                after.oldUsed(),
                -1,
                pools.old(collection.after()).max());
        if (seen.kind.isCollection() && !seen.collector.isConcurrent()) {
            seen.young = seen.heap.minus(seen.old);
            seen.regionBytes = regionBytes;
            seen.oldMayHaveShrunk = recording.isG1();
            long capacity = recording.isG1()
                    ? Observation.g1SurvivorLimit(seen.young.before(), survivorRatio, regionBytes)
                    : after.survivorCapacity();
            seen.survivor = new Change(before.survivorUsed(), after.survivorUsed(), -1, capacity);
        }
    }
}
