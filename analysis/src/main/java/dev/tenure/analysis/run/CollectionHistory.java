package dev.tenure.analysis.run;

import dev.tenure.recording.Tenuring;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Usage;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.Totals;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A recording's young and full collections by number, and what the JVM's own figures say that each did. */
public final class CollectionHistory {
    private static final List<String> ASKED_FOR = List.of("System.gc()", Collection.PERIODIC, Collection.UNKNOWN_CAUSE);

    private final Recording recording;
    private final Pools pools;
    private final @Nullable Collection[] byNumber;
    private final int[] thresholds;
    private final long[] promoted;
    private final long[] humongousBorn;
    private final BitSet censuses = new BitSet();
    private final int maxThreshold;
    private final int lastOldCollection;

    public CollectionHistory(Recording recording) {
        this(recording, lastNumber(recording));
    }

    private CollectionHistory(Recording recording, int count) {
        this.recording = recording;
        pools = new Pools(recording.start());
        Tenuring tenuring = new Tenuring(recording.start());
        maxThreshold = tenuring.maxThreshold();
        byNumber = new Collection[count + 1];
        for (Collection collection : recording.collections()) {
            if (collection.kind().isNumbered() && collection.number() > 0) {
                byNumber[collection.number()] = collection;
            }
        }
        for (Census census : recording.all(Census.class)) {
            for (int number = Math.max(1, census.first()); number <= Math.min(census.last(), count()); number++) {
                // The application's own collections may fall in the same range.
                censuses.set(number, byNumber[number] != null && ASKED_FOR.contains(byNumber[number].cause()));
            }
        }
        lastOldCollection = recording.all(Inspection.class).stream()
                .filter(seen -> seen.scope() != Inspection.Scope.YOUNG)
                .mapToInt(Inspection::collection)
                .max()
                .orElse(0);
        thresholds = new int[byNumber.length];
        Arrays.setAll(thresholds, number -> number == 0 ? 0 : tenuring.advance(byNumber[number]));
        promoted = measurePromotion();
        humongousBorn = new long[byNumber.length];
        countHumongous();
    }

    /** The same collections, for a {@link SampleRevision} of the recording. */
    public CollectionHistory revised(Recording revision) {
        return new CollectionHistory(revision, count());
    }

    /** How many there were, those that were never read included. */
    public int count() {
        return byNumber.length - 1;
    }

    /** Null if it was never read. */
    public @Nullable Collection get(int number) {
        return byNumber[number];
    }

    /** In a small heap, the agent's start may fill eden before it can listen. */
    private int beforeListening() {
        return recording.firstUsage().youngCollections()
                + recording.firstUsage().fullCollections();
    }

    /** How many collections lack the figures that promotion is measured by. */
    public int missing() {
        int last = recording.collections().stream()
                .mapToInt(Collection::number)
                .max()
                .orElse(count());
        // One that comes as the agent stops listening is only counted.
        return (int) IntStream.rangeClosed(beforeListening() + 1, Math.max(last, count() - 1))
                .filter(number -> byNumber[number] == null
                        || (byNumber[number].after().isEmpty() && !is(number, Collection.Kind.FULL)))
                .count();
    }

    public boolean is(int number, Collection.Kind kind) {
        return byNumber[number] != null && byNumber[number].kind() == kind;
    }

    /** Whether the agent forced it, at the user's request. */
    public boolean isCensus(int number) {
        return censuses.get(number);
    }

    /** The last collection at which a full collection or a marking showed what had died in old; 0 if none did. */
    public int lastOldCollection() {
        return lastOldCollection;
    }

    public Pools pools() {
        return pools;
    }

    /** The heap as a collection found it; null if that is unknown. */
    public @Nullable Spaces before(int number) {
        return byNumber[number] == null ? null : spaces(byNumber[number].before());
    }

    /** The heap as a collection left it, or as the recording found it if that came later; null if that is unknown. */
    public @Nullable Spaces after(int number) {
        if (byNumber[number] == null) {
            return number == beforeListening() ? spaces(recording.firstUsage().pools()) : null;
        }
        return spaces(byNumber[number].after());
    }

    /** The heap at the end, unless a collection came after the last reading. */
    public @Nullable Spaces atEnd() {
        Usage last = recording.lastUsage();
        return last.youngCollections() + last.fullCollections() == count() ? spaces(last.pools()) : null;
    }

    /** The tenuring threshold that a young collection applied, or -1. */
    public int threshold(int number) {
        return thresholds[number];
    }

    public int maxThreshold() {
        return maxThreshold;
    }

    /** What a young collection copied to old; 0 for a mixed or full one, where that cannot be measured. */
    public long promotedBytes(int number) {
        return promoted[number];
    }

    /** The number of the young collection that promoted most; 0 if none promoted anything. */
    public int mostPromoting() {
        int most = 0;
        for (int number = 1; number <= count(); number++) {
            most = promotedBytes(number) > promotedBytes(most) ? number : most;
        }
        return most;
    }

    /** The bytes of the humongous regions that a young collection freed. */
    public long humongousFreed(int number) {
        long hidden = promoted[number] - oldGrowth(number);
        // Less than a region is the two measures' rounding.
        return hidden < recording.flag("G1HeapRegionSize", Long.MAX_VALUE) / 2 ? 0 : hidden;
    }

    /** What was allocated straight in old between this collection and the next. */
    public long allocatedInOldAfter(int number) {
        if (recording.isG1()) {
            return humongousBorn[number];
        }
        Spaces from = after(number);
        Spaces to = number == count() ? atEnd() : before(number + 1);
        return from == null || to == null ? 0 : Math.max(0, to.oldUsed() - from.oldUsed());
    }

    /** The collection that moved a sample to old. The agent may have looked only after a later one. */
    public int promotingCollection(int sample) {
        SampleTable samples = recording.samples();
        int number = samples.promotedAt(sample);
        if (samples.route(sample) == Promotion.Route.COMPACTED) {
            for (int earlier = number; earlier > samples.bornAfter(sample); earlier--) {
                if (is(earlier, Collection.Kind.FULL)) {
                    return earlier;
                }
            }
        }
        return number;
    }

    /** The JVM's counts and times. What full collections moved to old is not among them, so the caller gives it. */
    public Totals totals(long compactedBytes) {
        long full = IntStream.rangeClosed(1, count())
                .filter(number -> is(number, Collection.Kind.FULL))
                .count();
        full = Math.max(full, recording.lastUsage().fullCollections());
        long promoted = 0;
        long direct = compactedBytes;
        for (int number = 0; number <= count() && recording.start().followsSamples(); number++) {
            promoted += promotedBytes(number);
            direct += allocatedInOldAfter(number);
        }
        long micros = 0;
        long cycles = 0;
        long concurrentPauses = 0;
        long remarks = 0;
        for (Collection collection : recording.collections()) {
            cycles += collection.kind() == Collection.Kind.CONCURRENT_CYCLE ? 1 : 0;
            concurrentPauses += collection.kind() == Collection.Kind.CONCURRENT_PAUSE ? 1 : 0;
            remarks += collection.cause().equals(Collection.REMARK) ? 1 : 0;
            micros += collection.kind() == Collection.Kind.CONCURRENT_CYCLE ? 0 : collection.micros();
        }
        // Each of G1's cycles has a Remark and, unless a full collection ends it, a Cleanup.
        return new Totals(
                count() - full,
                full,
                recording.isG1() ? Math.max(remarks, (concurrentPauses + 1) / 2) : cycles,
                promoted,
                direct,
                micros / 1e3,
                recording.end() != null && recording.end().outOfMemory());
    }

    private @Nullable Spaces spaces(List<Pool> readings) {
        return pools.areKnown(readings) ? pools.spaces(readings) : null;
    }

    private static int lastNumber(Recording recording) {
        int last =
                recording.lastUsage().youngCollections() + recording.lastUsage().fullCollections();
        for (Collection collection : recording.collections()) {
            last = Math.max(last, collection.number());
        }
        SampleTable samples = recording.samples();
        for (int sample = 0; sample < samples.count(); sample++) {
            last = Math.max(last, samples.aliveAt(sample));
            last = Math.max(last, samples.deadBy(sample) == SampleTable.NEVER ? 0 : samples.deadBy(sample));
            last = Math.max(last, samples.promotedAt(sample) == SampleTable.NEVER ? 0 : samples.promotedAt(sample));
        }
        return last;
    }

    private long oldGrowth(int number) {
        Spaces before = before(number);
        Spaces after = after(number);
        return is(number, Collection.Kind.YOUNG) && before != null && after != null
                ? after.oldUsed() - before.oldUsed()
                : 0;
    }

    /**
     * Under G1 there are two measures, and each can only fall short. The old pool's growth misses what the freeing of
     * humongous regions hides, and the old regions' growth what a Remark freed since they were last read.
     */
    private long[] measurePromotion() {
        long[] bytes = new long[byNumber.length];
        long accountedFor = -1;
        for (int number = 1; number < bytes.length; number++) {
            long regions = byNumber[number] == null ? -1 : byNumber[number].oldRegionBytes();
            if (is(number, Collection.Kind.YOUNG)) {
                long byRegions = regions >= 0 && accountedFor >= 0 ? regions - accountedFor : 0;
                bytes[number] = Math.max(0, Math.max(oldGrowth(number), byRegions));
                accountedFor = regions >= 0 || accountedFor < 0 ? regions : accountedFor + bytes[number];
            } else {
                accountedFor = regions;
            }
        }
        return bytes;
    }

    private void countHumongous() {
        SampleTable samples = recording.samples();
        for (int sample = 0; sample < samples.count(); sample++) {
            if (samples.isHumongous(sample)) {
                humongousBorn[samples.bornAfter(sample)] += samples.weight(sample);
            }
        }
    }
}
