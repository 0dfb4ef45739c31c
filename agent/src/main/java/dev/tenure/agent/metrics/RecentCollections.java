package dev.tenure.agent.metrics;

import dev.tenure.recording.Tenuring;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Start;
import org.jspecify.annotations.Nullable;

/** How each of the latest collections promoted. */
final class RecentCollections {
    private static final int KEPT = 256;

    private final Tenuring.@Nullable Applied[] applied = new Tenuring.Applied[KEPT];
    private final Tenuring tenuring;
    private final int survivorPool;
    private int latest;

    RecentCollections(Start start) {
        tenuring = new Tenuring(start);
        survivorPool = start.pools().stream()
                .map(pool -> pool.contains("Survivor"))
                .toList()
                .indexOf(true);
    }

    void add(Collection collection) {
        for (latest = Math.max(latest, collection.number() - KEPT); latest < collection.number() - 1; ) {
            applied[++latest % KEPT] = new Tenuring.Applied(tenuring.advance(null), tenuring.maxThreshold(), 0, 0);
        }
        if (latest < collection.number()) {
            Pool survivor =
                    survivorPool >= 0 && survivorPool < collection.after().size()
                            ? collection.after().get(survivorPool)
                            : null;
            Tenuring.Applied how = new Tenuring.Applied(
                    tenuring.advance(collection),
                    tenuring.maxThreshold(),
                    survivor == null ? 0 : survivor.used(),
                    survivor == null ? 0 : survivor.committed());
            applied[++latest % KEPT] = collection.kind() == Collection.Kind.MIXED ? null : how;
        }
    }

    boolean knows(int collection) {
        return collection <= latest;
    }

    /** Null for one of G1's mixed collections, whose promotion is not counted. */
    Tenuring.@Nullable Applied get(int collection) {
        return applied[collection % KEPT];
    }
}
