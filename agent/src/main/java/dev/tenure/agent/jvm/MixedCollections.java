package dev.tenure.agent.jvm;

import dev.tenure.recording.event.Collection;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Map;

/**
 * Tells G1's mixed collections from its other young ones, which the MXBeans report alike. G1 sets its old pool's
 * usage-after-collection only in pauses that touch old. That may have been set again by the time it is read, so the
 * order of pauses helps: mixed ones come in a row, from the second young pause after Cleanup.
 */
final class MixedCollections {
    private final MemoryPoolMXBean old;

    /** From JDK 20, Remark and Cleanup set it too. */
    private final boolean setOnlyByEvacuation;

    private long accountedFor;
    private Collection.Kind last = Collection.Kind.YOUNG;
    private Collection.Kind beforeLast = Collection.Kind.YOUNG;

    MixedCollections(MemoryPoolMXBean old, boolean setOnlyByEvacuation) {
        this.old = old;
        this.setOnlyByEvacuation = setOnlyByEvacuation;
        accountedFor = old.getCollectionUsage().getUsed();
    }

    /**
     * Takes each pause in turn, with its pools, and returns its true kind.
     *
     * @param overtaken whether a full collection has run since, and set the usage whatever this pause did
     */
    Collection.Kind classify(
            Collection.Kind reported,
            Map<String, MemoryUsage> before,
            Map<String, MemoryUsage> after,
            boolean overtaken) {
        long set = old.getCollectionUsage().getUsed();
        MemoryUsage left = after.get(old.getName());
        MemoryUsage found = before.get(old.getName());
        boolean shrank = left != null && found != null && left.getUsed() < found.getUsed();
        boolean changed = overtaken ? shrank : set != accountedFor;
        boolean byThisPause = left != null && left.getUsed() == set;
        boolean due = last == Collection.Kind.MIXED
                || (last == Collection.Kind.YOUNG && beforeLast == Collection.Kind.CONCURRENT_PAUSE);
        boolean mixed = reported == Collection.Kind.YOUNG && changed && (due || (byThisPause && setOnlyByEvacuation));
        accountedFor = byThisPause ? set : accountedFor;
        beforeLast = last;
        last = mixed ? Collection.Kind.MIXED : reported;
        return last;
    }
}
