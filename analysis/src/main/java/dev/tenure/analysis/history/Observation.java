package dev.tenure.analysis.history;

import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a source says about one event, before {@link Flows} infers the rest. Each source fills in what it can: a number
 * that it does not give is -1, and a space null.
 */
public class Observation {
    /** How an observation follows the one before. */
    public enum Link {
        /** It is the first since the JVM started. */
        LAUNCH,
        /** Some may be missing before it. */
        GAP,
        NEXT
    }

    private static final long[] NO_AGES = {};

    public long id = -1;
    public Kind kind = Kind.PHASE;
    public String name = "";
    public String cause = "";
    public Failure failure = Failure.NONE;
    public GarbageCollector collector = GarbageCollector.UNKNOWN;
    public Link link = Link.NEXT;

    /** When it ended. */
    public double atMillis = Double.NaN;

    public double millis;
    public Timing.Builder timing = new Timing.Builder();

    public @Nullable Change heap;
    public @Nullable Change young;
    public @Nullable Change survivor;
    public @Nullable Change old;
    public @Nullable Change humongous;
    public @Nullable Change metaspace;

    /** The step in which the generations' sizes are given, where that is a whole region. */
    public long regionBytes;

    /** Whether old may have shrunk since the last collection, in a step whose sizes the source does not give. */
    public boolean oldMayHaveShrunk;

    /** Where the source measures it better than old's growth does. */
    public long promotedBytes = -1;

    /** The tenuring threshold that this collection applied. */
    public int threshold = -1;

    /** The one that it chose for the next. */
    public int nextThreshold = -1;

    public int maxThreshold = -1;
    public long desiredSurvivorBytes = -1;
    public long[] bytesByAge = NO_AGES;

    /**
     * The most that G1 lets survive in young, which only its log gives; or -1.
     *
     * @param youngBytes the size that G1 aimed at for young
     */
    public static long g1SurvivorLimit(long youngBytes, long survivorRatio, long regionBytes) {
        return survivorRatio <= 0 || regionBytes <= 0
                ? -1
                : (long) Math.ceil((double) youngBytes / regionBytes / survivorRatio) * regionBytes;
    }

    /** Where one of heap, young and old is missing, or rounded to megabytes, the other two give it. */
    public void completeSpaces() {
        if (young != null && old != null && regionBytes == 0) {
            heap = young.plus(old);
        } else if (heap != null && young != null && old == null) {
            old = heap.minus(young);
        } else if (heap != null && young == null && old != null) {
            young = heap.minus(old);
        }
    }

    /**
     * Serial before JDK 25 logs the generations only once for a young collection and the full one that follows at
     * once. The heap's size between the two, in whole megabytes, shows what the young one promoted.
     */
    void splitWith(Observation full, long survivorsBefore) {
        if (heap == null || full.young == null || full.old == null || heap.growth() >= 0) {
            return;
        }
        long survivors = bytesByAge.length > 0 ? Arrays.stream(bytesByAge).sum() : survivorsBefore;
        long between = Math.max(full.old.before(), heap.after() + (1 << 19) - survivors);
        young = new Change(full.young.before(), survivors, -1, full.young.capacityBefore());
        old = new Change(full.old.before(), between, -1, full.old.capacity());
        full.young = new Change(survivors, full.young.after(), -1, full.young.capacity());
        full.old = new Change(between, full.old.after(), -1, full.old.capacity());
        if (full.survivor != null) {
            survivor = new Change(full.survivor.before(), survivors, -1, full.survivor.capacityBefore());
            full.survivor = new Change(survivors, full.survivor.after(), -1, full.survivor.capacity());
        }
        completeSpaces();
        full.completeSpaces();
    }
}
