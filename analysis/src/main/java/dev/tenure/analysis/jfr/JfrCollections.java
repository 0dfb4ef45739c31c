package dev.tenure.analysis.jfr;

import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.Phase;
import dev.tenure.analysis.history.Timing;
import dev.tenure.analysis.jfr.JfrCollection.Pause;
import dev.tenure.analysis.jfr.JfrCollection.TimedPart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;

/** Gathers JFR's events about collections. Each collection has dozens, which come in no order. */
final class JfrCollections {
    private static final int AGES = 15;

    /** A shorter phase or safepoint explains no pause. Most are shorter, so leaving them out saves most of the memory. */
    private static final double LEAST_MILLIS = 0.05;

    final Map<Integer, JfrCollection> byId = new HashMap<>();
    final List<Pause> stalls = new ArrayList<>();

    /** How long threads took to stop, by the moment at which they had. */
    final TreeMap<Long, Double> safepoints = new TreeMap<>();

    /** Whether the recording's settings asked for collections, so that having none means that none ran. */
    boolean enabled;

    private long collectionTypeId = -1;

    void subscribe(EventStream events) {
        events.onEvent("jdk.GarbageCollection", this::end);
        events.onEvent("jdk.GCPhasePause", event -> of(event).pauses.add(pause(event, text(event, "name"))));
        events.onEvent("jdk.GCPhasePauseLevel1", this::phase);
        events.onEvent("jdk.GCPhaseParallel", this::phase);
        events.onEvent(
                "jdk.GCCPUTime",
                event -> of(event).cpu = new Timing.Cpu(millis(event, "userTime"), millis(event, "systemTime")));
        events.onEvent("jdk.SafepointBegin", this::safepoint);
        events.onEvent("jdk.ZAllocationStall", event -> stalls.add(pause(event, "Allocation Stall")));

        events.onEvent("jdk.G1GarbageCollection", event -> of(event).g1Type = text(event, "type"));
        events.onEvent("jdk.EvacuationFailed", event -> of(event).failure = Failure.EVACUATION);
        events.onEvent("jdk.PromotionFailed", event -> of(event).failure = Failure.PROMOTION);
        events.onEvent("jdk.ConcurrentModeFailure", event -> of(event).failure = Failure.CONCURRENT_MODE);

        events.onEvent("jdk.YoungGarbageCollection", event -> of(event).threshold = event.getInt("tenuringThreshold"));
        events.onEvent("jdk.TenuringDistribution", this::age);
        events.onEvent("jdk.EvacuationInformation", event -> of(event).copiedBytes = event.getLong("bytesCopied"));
        events.onEvent(
                "jdk.GCHeapSummary",
                event -> of(event)
                        .heap
                        .read(isBefore(event), event.getLong("heapUsed"), event.getLong("heapSpace.committedSize")));
        events.onEvent("jdk.G1HeapSummary", this::g1Spaces);
        events.onEvent("jdk.PSHeapSummary", this::parallelSpaces);
        events.onEvent("jdk.MetaspaceSummary", event -> space(event, of(event).metaspace, "metaspace", "committed"));

        events.onMetadata(metadata -> metadata.getEventTypes().stream()
                .filter(type -> type.getName().equals("jdk.GarbageCollection"))
                .forEach(type -> collectionTypeId = type.getId()));
        events.onEvent(
                "jdk.ActiveSetting",
                event -> enabled |= !enabled
                        && event.getLong("id") == collectionTypeId
                        && text(event, "name").equals("enabled")
                        && text(event, "value").equals("true"));
    }

    private JfrCollection of(RecordedEvent event) {
        return byId.computeIfAbsent(event.getInt("gcId"), id -> new JfrCollection());
    }

    private void end(RecordedEvent event) {
        enabled = true;
        JfrCollection collection = of(event);
        if (collection.collector != null && collection.endNanos != nanos(event.getEndTime())) {
            throw JfrJvm.severalJvms();
        }
        collection.collector = text(event, "name");
        collection.cause = text(event, "cause");
        collection.endNanos = nanos(event.getEndTime());
        collection.millis = millis(event);
        collection.pauseMillis = millis(event, "sumOfPauses");
    }

    private void phase(RecordedEvent event) {
        double millis = millis(event);
        if (millis < LEAST_MILLIS) {
            return;
        }
        String name = text(event, "name").strip().replace("phase ", "Phase ");
        // A young collection of G1 or Serial has no event for its references as a whole.
        Timing.Part part = name.startsWith("Notify ") || name.startsWith("Reconsider ") || name.endsWith("Reference")
                ? new Timing.Part(Phase.REFERENCES, name)
                : Timing.partAt(name, 0);
        if (part != null) {
            of(event).parts.add(new TimedPart(part, nanos(event.getEndTime()), millis));
        }
    }

    private void safepoint(RecordedEvent event) {
        if (millis(event) >= LEAST_MILLIS) {
            safepoints.put(nanos(event.getEndTime()), millis(event));
        }
    }

    private void age(RecordedEvent event) {
        JfrCollection collection = of(event);
        if (collection.bytesByAge.length == 0) {
            collection.bytesByAge = new long[AGES];
        }
        int age = event.getInt("age");
        if (age > 0 && age <= AGES) {
            collection.bytesByAge[age - 1] = event.getLong("size");
        }
    }

    private void g1Spaces(RecordedEvent event) {
        JfrCollection collection = of(event);
        collection.eden.read(isBefore(event), event.getLong("edenUsedSize"), event.getLong("edenTotalSize"));
        collection.survivor.read(isBefore(event), event.getLong("survivorUsedSize"), -1);
    }

    private void parallelSpaces(RecordedEvent event) {
        JfrCollection collection = of(event);
        space(event, collection.eden, "edenSpace", "size");
        space(event, collection.survivor, "fromSpace", "size");
        space(event, collection.old, "oldObjectSpace", "size");
    }

    private static void space(RecordedEvent event, JfrCollection.Space space, String field, String capacity) {
        RecordedObject sizes = event.getValue(field);
        space.read(isBefore(event), sizes.getLong("used"), sizes.getLong(capacity));
    }

    private static boolean isBefore(RecordedEvent event) {
        return text(event, "when").startsWith("Before");
    }

    private static Pause pause(RecordedEvent event, String name) {
        return new Pause(name, nanos(event.getEndTime()), millis(event));
    }

    private static String text(RecordedEvent event, String field) {
        return Objects.requireNonNullElse(event.getString(field), "");
    }

    private static double millis(RecordedEvent event) {
        return Math.max(0, event.getDuration().toNanos() / 1e6);
    }

    private static double millis(RecordedEvent event, String field) {
        return Math.max(0, event.getDuration(field).toNanos() / 1e6);
    }

    static long nanos(Instant moment) {
        return moment.getEpochSecond() * 1_000_000_000 + moment.getNano();
    }
}
