package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Counters;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** HotSpot's garbage collectors. */
public enum Collector {
    SERIAL("Serial", "UseSerialGC"),
    PARALLEL("Parallel", "UseParallelGC"),
    G1("G1", "UseG1GC"),
    CMS("CMS", "UseConcMarkSweepGC"),
    ZGC("ZGC", "UseZGC"),
    SHENANDOAH("Shenandoah", "UseShenandoahGC"),
    EPSILON("Epsilon", "UseEpsilonGC");

    private final String label;
    private final String flag;

    Collector(String label, String flag) {
        this.label = label;
        this.flag = flag;
    }

    /** Recognises a collector by its counters, or else by the switch that is on. */
    static @Nullable Collector of(Counters counters, Predicate<String> enabled) {
        if (counters.shared()) {
            String policy = counters.text("sun.gc.policy.name");
            if (counters.text("sun.gc.collector.0.name").startsWith("Shenandoah")) {
                return SHENANDOAH;
            }
            return switch (policy) {
                case "GarbageFirst" -> G1;
                case "ParScav:MSC" -> PARALLEL;
                case "" -> counters.text("sun.gc.generation.1.name").equals("Heap") ? EPSILON : ZGC;
                default -> policy.endsWith("CMS") ? CMS : SERIAL;
            };
        }
        for (Collector collector : values()) {
            if (enabled.test(collector.flag)) {
                return collector;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return label;
    }
}
