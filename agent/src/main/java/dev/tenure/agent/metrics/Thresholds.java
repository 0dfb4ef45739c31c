package dev.tenure.agent.metrics;

import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Start;
import java.util.Objects;

/** The tenuring thresholds of the latest collections. */
final class Thresholds {
    /** For a collection whose promotion is not counted: one of G1's mixed ones. */
    static final int LEFT_OUT = -1;

    private static final int KEPT = 256;

    private final int[] applied = new int[KEPT];
    private final int max;
    private final boolean g1;
    private final int survivorPool;
    private int next;
    private int latest;

    Thresholds(Start start) {
        max = Integer.parseInt(Objects.requireNonNullElse(start.flag("MaxTenuringThreshold"), "15"));
        g1 = "true".equals(start.flag("UseG1GC"));
        survivorPool = start.pools().stream()
                .map(pool -> pool.contains("Survivor"))
                .toList()
                .indexOf(true);
        next = max;
    }

    void add(Collection collection) {
        int threshold = g1 ? collection.threshold() : next;
        if (threshold < 0
                && survivorPool >= 0
                && survivorPool < collection.after().size()) {
            Pool survivor = collection.after().get(survivorPool);
            threshold = Collection.likelyThreshold(survivor.used(), survivor.committed(), max);
        }
        next = collection.threshold() < 0 && collection.kind() == Collection.Kind.FULL ? next : collection.threshold();
        for (; latest < collection.number(); latest++) {
            applied[(latest + 1) % KEPT] =
                    collection.kind() == Collection.Kind.MIXED ? LEFT_OUT : Math.max(0, threshold);
        }
    }

    boolean knows(int collection) {
        return collection <= latest;
    }

    int of(int collection) {
        return applied[collection % KEPT];
    }

    int max() {
        return max;
    }
}
