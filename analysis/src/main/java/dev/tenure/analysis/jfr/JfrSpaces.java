package dev.tenure.analysis.jfr;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Observation;
import java.util.Arrays;

/** Works out the sizes of the generations, which JFR gives in full only for Parallel. It takes collections in order. */
final class JfrSpaces {
    private static final long SPACE_ALIGNMENT = 64 << 10;

    private final JfrJvm jvm;

    // Under Serial and CMS, as the last collection left them; -1 if unknown.
    private long oldBytes = -1;
    private long youngBytes = -1;
    private long edenCapacity;

    JfrSpaces(JfrJvm jvm) {
        this.jvm = jvm;
    }

    void addTo(Observation seen, JfrCollection collection) {
        Change heap = collection.heap.change();
        Change eden = collection.eden.change();
        Change survivor = collection.survivor.change();
        seen.heap = heap;
        seen.metaspace = collection.metaspace.change();
        if (heap == null || !seen.kind.isCollection() || jvm.collector.isConcurrent()) {
            return;
        }
        if (eden == null || survivor == null) {
            fromAges(seen, heap);
            return;
        }
        seen.young = eden.plus(survivor);
        seen.survivor = survivor;
        seen.old = collection.old.change();
        if (jvm.collector == GarbageCollector.G1) {
            addG1(seen, collection, heap.minus(seen.young), survivor);
        }
    }

    private void addG1(Observation seen, JfrCollection collection, Change old, Change survivor) {
        seen.old = old;
        seen.regionBytes = Math.max(0, jvm.regionBytes);
        seen.oldMayHaveShrunk = true;
        long limit = Observation.g1SurvivorLimit(
                collection.eden.capacityBefore + survivor.before(), jvm.survivorRatio, jvm.regionBytes);
        seen.survivor = new Change(survivor.before(), survivor.after(), -1, limit);
        if (seen.kind == Kind.YOUNG && collection.copiedBytes >= 0) {
            // Old's growth misses what freed humongous regions hide, and the copies miss the regions that failed.
            seen.promotedBytes = Math.max(0, Math.max(old.growth(), collection.copiedBytes - survivor.after()));
        }
    }

    /**
     * Serial and CMS give only the whole heap. A young collection leaves nothing in young but the table of ages, and a
     * full one only what old has no room for. What was allocated straight in old then counts as promoted.
     */
    private void fromAges(Observation seen, Change heap) {
        boolean full = seen.kind == Kind.FULL;
        if (seen.link != Observation.Link.NEXT) {
            oldBytes = seen.link == Observation.Link.LAUNCH ? 0 : -1;
            youngBytes = oldBytes;
        }
        if (!full && (seen.bytesByAge.length == 0 || seen.failure != Failure.NONE)) {
            oldBytes = -1;
            return;
        }
        long maxOld = jvm.maxYoungBytes > 0 && jvm.maxHeapBytes > jvm.maxYoungBytes
                ? jvm.maxHeapBytes - jvm.maxYoungBytes
                : -1;
        long left = !full ? Arrays.stream(seen.bytesByAge).sum() : maxOld < 0 ? 0 : Math.max(0, heap.after() - maxOld);
        long oldAfter = Math.max(0, heap.after() - left);
        // CMS sweeps old between collections, by an amount that JFR does not give.
        if (oldBytes >= 0 && jvm.collector == GarbageCollector.SERIAL) {
            long youngBefore = Math.max(youngBytes, heap.before() - oldBytes);
            seen.old = new Change(oldBytes, oldAfter, -1, maxOld);
            seen.young = new Change(youngBefore, left, -1, -1);
            if (!full) {
                edenCapacity = Math.max(edenCapacity, youngBefore - youngBytes);
                long capacity = jvm.survivorRatio > 0 ? edenCapacity / jvm.survivorRatio & -SPACE_ALIGNMENT : -1;
                seen.survivor = new Change(youngBytes, left, -1, capacity);
            }
        } else if (full) {
            seen.old = new Change(oldAfter, oldAfter, -1, maxOld);
        }
        oldBytes = oldAfter;
        youngBytes = left;
    }
}
