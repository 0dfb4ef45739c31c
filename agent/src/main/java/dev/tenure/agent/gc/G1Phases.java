package dev.tenure.agent.gc;

import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Collection.Kind;
import dev.tenure.recording.event.Pool;
import java.util.List;

/**
 * Follows G1 through its cycle, to name the pauses that its MXBeans and counters report alike.
 *
 * <p>Remark and Cleanup come in turn. A mixed collection shows in the old pool's usage-after-collection, which G1 sets
 * only in pauses that touch old. That may have been set again by the time it is read, so the order of pauses helps: mixed
 * ones come in a row, from the second young pause after Cleanup.
 */
public final class G1Phases {
    /** The causes of the young collections that G1 runs because eden is full. */
    private static final List<String> ORDINARY =
            List.of("G1 Evacuation Pause", "G1 Preventive Collection", "GCLocker Initiated GC");

    private static final String HUMONGOUS = "G1 Humongous Allocation";

    /** From JDK 20, Remark and Cleanup set the old pool's usage too. */
    private static final boolean SET_ONLY_BY_EVACUATION = Runtime.version().feature() < 20;

    private final int oldPool;
    private long accountedFor;
    private boolean cleanupIsNext;
    private Kind last = Kind.YOUNG;
    private Kind beforeLast = Kind.YOUNG;

    G1Phases(int oldPool, Reading first) {
        this.oldPool = oldPool;
        accountedFor = first.oldUsedAfter();
        cleanupIsNext = first.tallies().length > 2 && first.tallies()[2].count() % 2 == 1;
    }

    /** Whether G1 runs a young collection with this cause in order to begin a marking. */
    public static boolean beginsMarking(String cause) {
        return !ORDINARY.contains(cause) && !cause.equals(Collection.UNKNOWN_CAUSE);
    }

    /** Takes each pause in turn, with the cause that the JVM's counter has, and returns the one that its log has. */
    String cause(Kind kind, String counted) {
        if (kind == Kind.CONCURRENT_PAUSE) {
            cleanupIsNext = !cleanupIsNext;
            return cleanupIsNext ? Collection.REMARK : Collection.CLEANUP;
        }
        // A full collection abandons the cycle. A humongous allocation may also fail in the middle of one.
        cleanupIsNext &= kind != Kind.FULL && (!beginsMarking(counted) || counted.equals(HUMONGOUS));
        boolean afterFailure = kind == Kind.FULL && (ORDINARY.contains(counted) || counted.equals(HUMONGOUS));
        return afterFailure ? "G1 Compaction Pause" : counted;
    }

    /**
     * Takes each pause in turn, with its pools, and returns its true kind.
     *
     * @param set the old pool's usage-after-collection, when the pause was read
     * @param overtaken whether another collection had run by then, and may have set that whatever this pause did
     */
    Kind classify(Kind reported, List<Pool> before, List<Pool> after, long set, boolean overtaken) {
        boolean known = oldPool >= 0 && !before.isEmpty() && !after.isEmpty();
        boolean shrank =
                known && after.get(oldPool).used() < before.get(oldPool).used();
        boolean changed = overtaken ? shrank : set != accountedFor;
        boolean byThisPause = known && after.get(oldPool).used() == set;
        boolean due = last == Kind.MIXED || (last == Kind.YOUNG && beforeLast == Kind.CONCURRENT_PAUSE);
        boolean mixed = reported == Kind.YOUNG && changed && (due || (byThisPause && SET_ONLY_BY_EVACUATION));
        accountedFor = byThisPause ? set : accountedFor;
        beforeLast = last;
        last = mixed ? Kind.MIXED : reported;
        cleanupIsNext &= !mixed;
        return last;
    }
}
