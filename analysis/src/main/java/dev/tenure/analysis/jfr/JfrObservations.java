package dev.tenure.analysis.jfr;

import dev.tenure.analysis.history.Cause;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Observation;
import dev.tenure.analysis.history.Observation.Link;
import dev.tenure.analysis.history.PauseTitle;
import dev.tenure.analysis.jfr.JfrCollection.Pause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns JFR's collections into the observations that a log of the same run would give. */
final class JfrObservations {
    private static final Set<String> YOUNG = Set.of("DefNew", "ParNew", "ParallelScavenge", "G1New");
    private static final Set<String> FULL = Set.of("SerialOld", "ParallelOld", "G1Full");

    /** A pause begins this soon after its safepoint has been reached. */
    private static final long SAFEPOINT_SLACK_NANOS = 1_000_000;

    /** Concurrent cycles take numbers too, and one that had not ended is missing. */
    private static final int SKIPPED_IDS = 2;

    private final JfrJvm jvm;
    private final JfrCollections collections;
    private final long startNanos;
    private final JfrSpaces spaces;
    private final List<Observation> observations = new ArrayList<>();
    private int lastId = -1;
    private boolean concurrentModeFailed;

    private JfrObservations(JfrJvm jvm, JfrCollections collections, long startNanos) {
        this.jvm = jvm;
        this.collections = collections;
        this.startNanos = startNanos;
        spaces = new JfrSpaces(jvm);
    }

    /** In the order in which they ended, with times from the given moment. */
    static List<Observation> of(JfrJvm jvm, JfrCollections collections, long startNanos) {
        collections.byId.values().forEach(collection -> jvm.uses(collection.collector));
        JfrObservations all = new JfrObservations(jvm, collections, startNanos);
        new TreeMap<>(collections.byId).forEach(all::add);
        collections.stalls.forEach(
                stall -> all.observe(-1, Kind.STALL, stall.name(), stall.endNanos(), stall.millis()));
        all.observations.sort(Comparator.comparingDouble(seen -> seen.atMillis));
        return all.observations;
    }

    private void add(int id, JfrCollection collection) {
        String collector = collection.collector;
        if (collector != null && (YOUNG.contains(collector) || FULL.contains(collector))) {
            addCollection(id, collection, FULL.contains(collector));
        } else {
            addCycle(id, collection);
        }
        lastId = collector == null ? lastId : id;
    }

    private void addCollection(int id, JfrCollection collection, boolean full) {
        long startedNanos = collection.endNanos - Math.round(collection.millis * 1e6);
        if (full && hasSerialsYoung() && lastId >= 0 && id == lastId + 2) {
            // The JVM counts a young collection that it refused to run for lack of room in old, and JFR has no event
            // for it.
            observe(id - 1, Kind.YOUNG, "Young", startedNanos, 0).cause = collection.cause;
        }
        String type = collection.g1Type.replace("Initial Mark", "Concurrent Start");
        boolean plain = type.isEmpty() || type.equals("Normal") || type.equals("During Mark");
        Kind kind = full ? Kind.FULL : type.equals("Mixed") ? Kind.MIXED : Kind.YOUNG;
        String name = full ? "Full" : plain ? "Young" : "Young (" + type + ")";
        Observation seen = observe(id, kind, name, collection.endNanos, collection.pauseMillis);
        seen.link = id == 0 ? Link.LAUNCH : lastId >= 0 && id <= lastId + 1 + SKIPPED_IDS ? Link.NEXT : Link.GAP;
        seen.cause = collection.cause;
        seen.failure = full && concurrentModeFailed ? Failure.CONCURRENT_MODE : collection.failure;
        concurrentModeFailed &= !full;
        if (!full) {
            addTenuring(seen, collection);
        }
        spaces.addTo(seen, collection);
        addTiming(seen, collection, new Pause(name, collection.endNanos, collection.millis));
        if (collection.cpu != null) {
            seen.timing.cpu(collection.cpu.userMillis(), collection.cpu.systemMillis());
        }
    }

    private void addTenuring(Observation seen, JfrCollection collection) {
        seen.maxThreshold = jvm.maxThreshold;
        // JDK 8's table of ages has wrong sizes, and its Serial and CMS report the threshold for the next collection.
        if (jvm.jdk > 8) {
            seen.bytesByAge = collection.bytesByAge;
        }
        if (jvm.jdk == 8 && hasSerialsYoung()) {
            seen.nextThreshold = collection.threshold;
        } else {
            seen.threshold = collection.threshold;
        }
    }

    /** Serial and CMS share the design of their young generation. */
    private boolean hasSerialsYoung() {
        return jvm.collector == GarbageCollector.SERIAL || jvm.collector == GarbageCollector.CMS;
    }

    private void addCycle(int id, JfrCollection collection) {
        // G1 reports the same event for a marking that a full collection merely made needless.
        concurrentModeFailed |= collection.failure == Failure.CONCURRENT_MODE && jvm.collector == GarbageCollector.CMS;
        for (Pause pause : collection.pauses) {
            PauseTitle title = PauseTitle.of(title(pause.name()));
            Observation seen = observe(id, title.kind(), title.name(), pause.endNanos(), pause.millis());
            if (title.kind() == Kind.FULL) {
                seen.cause = collection.cause;
                spaces.addTo(seen, collection);
            }
            if (title.kind() == Kind.REMARK
                    && jvm.collector == GarbageCollector.SHENANDOAH
                    && Cause.of(collection.cause) == Cause.SYSTEM_GC) {
                seen.cause = collection.cause;
            }
            addTiming(seen, collection, pause);
        }
        String collector = collection.collector;
        if (collector != null && jvm.collector == GarbageCollector.ZGC) {
            String name = (collector.equals("Z") ? "Garbage" : collector.replace("ZGC ", "")) + " Collection";
            Observation cycle = observe(id, Kind.CYCLE, name, collection.endNanos, collection.millis);
            cycle.cause = collection.cause;
            spaces.addTo(cycle, collection);
        } else if (collector != null && jvm.collector == GarbageCollector.SHENANDOAH) {
            spaces.addTo(observe(id, Kind.CLEANUP, "Concurrent cleanup", collection.endNanos, 0), collection);
        }
    }

    /** As a unified log has it after "Pause". */
    private String title(String name) {
        return switch (name) {
            case "GC remark" -> "Remark";
            case "GC cleanup" -> "Cleanup";
            case "Final Mark" -> jvm.collector == GarbageCollector.CMS ? "Remark" : name;
            default -> name.startsWith("Pause ") ? name.substring("Pause ".length()) : name;
        };
    }

    private void addTiming(Observation seen, JfrCollection collection, Pause pause) {
        for (JfrCollection.TimedPart part : collection.parts) {
            if (part.endNanos() >= pause.startNanos() && part.endNanos() <= pause.endNanos()) {
                seen.timing.add(part.part(), part.millis());
            }
        }
        Map.Entry<Long, Double> reached = collections.safepoints.floorEntry(pause.startNanos());
        if (reached != null && pause.startNanos() - reached.getKey() <= SAFEPOINT_SLACK_NANOS) {
            seen.timing.safepoint(reached.getValue());
        }
    }

    private Observation observe(int id, Kind kind, String name, long endNanos, double millis) {
        Observation seen = new Observation();
        seen.id = id;
        seen.kind = kind;
        seen.name = name;
        seen.collector = jvm.collector;
        seen.atMillis = (endNanos - startNanos) / 1e6;
        seen.millis = millis;
        observations.add(seen);
        return seen;
    }
}
