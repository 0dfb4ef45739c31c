package dev.tenure.analysis;

import dev.tenure.analysis.run.Recording;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the events of a small Serial recording by hand. Eden holds 100 MB, and fills once a second. */
public final class RunBuilder {
    public static final long MB = 1 << 20;
    public static final long EDEN = 100 * MB;

    private final List<Event> events = new ArrayList<>();
    private final Map<String, Integer> stacks = new HashMap<>();
    private int samples;
    private int young;
    private int full;
    private long old;

    public RunBuilder() {
        events.add(new Start(
                "17",
                17,
                1,
                0,
                0,
                false,
                2,
                8L << 30,
                List.of(new Start.Flag("MaxTenuringThreshold", "15", false)),
                List.of("Copy", "MarkSweepCompact"),
                List.of("Eden Space", "Survivor Space", "Tenured Gen"),
                true));
        events.add(usage());
        events.addAll(List.of(
                new Name("[B"),
                new Name("main"),
                new Name("[Ljava.lang.Object;"),
                new Frame("java.base", "java.util.Arrays", "copyOf", 1)));
    }

    /** A sample of a byte array that {@code Arrays.copyOf} made for this method. Returns its id. */
    public int allocate(String method, long weight) {
        return allocate(method, 0, 64, weight, Allocation.Placement.HEAP);
    }

    /** An array of references in regions of its own. */
    public int allocateHumongous(String method, long bytes) {
        return allocate(method, 2, bytes, bytes, Allocation.Placement.HUMONGOUS);
    }

    private int allocate(String method, int type, long size, long weight, Allocation.Placement placement) {
        if (stacks.putIfAbsent(method, stacks.size()) == null) {
            events.add(new Frame("", "app.App", method, 7));
            events.add(new Stack(new int[] {0, stacks.size()}, false));
        }
        events.add(new Allocation(
                1_000L * collections() + 500, collections(), type, stacks.get(method), 1, size, weight, placement));
        return samples++;
    }

    public int collections() {
        return young + full;
    }

    /** A young collection, after which the counter shows this threshold. */
    public RunBuilder young(long promoted, int nextThreshold) {
        young++;
        return collect(Collection.Kind.YOUNG, old + promoted, nextThreshold)
                .add(new Inspection(Inspection.Scope.YOUNG, collections(), 0));
    }

    public RunBuilder full(long oldAfter) {
        full++;
        return collect(Collection.Kind.FULL, oldAfter, -1)
                .add(new Inspection(Inspection.Scope.FULL, collections(), collections()));
    }

    /** A young collection of which no notification came. */
    public RunBuilder lostYoung() {
        young++;
        return this;
    }

    /** The last collection copied the sample to old. */
    public RunBuilder promoted(int sample, int age) {
        return add(new Promotion(sample, collections(), Promotion.Route.COPIED, age, collections()));
    }

    /** The last collection found the sample dead, and the one before alive. */
    public RunBuilder died(int sample) {
        return add(new Death(sample, collections() - 1, collections()));
    }

    public RunBuilder add(Event event) {
        events.add(event);
        return this;
    }

    public RecordedRun end() {
        return add(usage()).add(new End(1_000L * collections(), false, "")).cutShort();
    }

    public RecordedRun cutShort() {
        return RecordedRun.of(recording());
    }

    /** The events so far, as they are loaded and before any correction. */
    public Recording recording() {
        return Recording.of("hand-made", events);
    }

    private RunBuilder collect(Collection.Kind kind, long oldAfter, int threshold) {
        List<Pool> before = pools(EDEN);
        old = oldAfter;
        return add(new Collection(
                kind,
                collections(),
                "Allocation Failure",
                1_000L * collections(),
                10_000,
                before,
                pools(0),
                threshold,
                new long[0],
                0,
                -1,
                -1));
    }

    private Usage usage() {
        return new Usage(
                1_000L * collections(), pools(0), List.of(), 0, 0, 1, 0, young, full, EDEN * collections(), 0, 0, -1);
    }

    private List<Pool> pools(long eden) {
        return List.of(new Pool(eden, EDEN, EDEN), new Pool(0, 10 * MB, 10 * MB), new Pool(old, 200 * MB, 200 * MB));
    }
}
