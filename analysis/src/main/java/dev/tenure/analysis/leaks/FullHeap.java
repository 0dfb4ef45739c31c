package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Spaces;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Names what filled the heap of a JVM that ran out of it, where no trend does: the end came suddenly, or the agent got
 * no look at old before the error unwound the stack and freed it all.
 */
final class FullHeap {
    /** The site must account for this share of what the collection left. */
    private static final double MIN_SHARE = 0.25;

    /** A full collection that frees less than this share of the heap is the last try before the error. */
    private static final double IN_VAIN = 0.01;

    private static final double ABOUT = 0.95;

    private FullHeap() {}

    /**
     * A JVM may give up with this share of its heap in use: a survivor space stays empty, and regions have gaps. Parallel
     * uses neither of its two, and each may grow to a ninth of the heap.
     */
    static double usableShare(GarbageCollector collector) {
        return collector == GarbageCollector.PARALLEL ? 0.75 : 0.85;
    }

    static Optional<Finding> culprit(Evidence evidence) {
        RecordedRun run = evidence.run();
        long[] left = IntStream.rangeClosed(0, run.history().count())
                .mapToLong(number -> leftByExhaustion(evidence, number))
                .toArray();
        long used = LongStream.of(left).max().orElseThrow();
        if (used == 0) {
            return Optional.empty();
        }
        // The first that left about the most: among the last, the agent is too slow to tell when objects died.
        int at = IntStream.range(0, left.length)
                .filter(number -> left[number] >= ABOUT * used)
                .findFirst()
                .orElseThrow();
        double least = MIN_SHARE * used;
        return IntStream.range(0, run.sites().count())
                .mapToObj(site -> held(run, site, at))
                .filter(held -> held.length > 0)
                .max(Comparator.comparingDouble(held -> evidence.bytes(held)))
                .filter(held -> evidence.bytes(held) >= least)
                .map(held -> Finding.ofSite(
                        evidence, Reason.FILLED_THE_HEAP, run.sites().of(held[0]), held, 0, 0, 0));
    }

    /**
     * What a collection left in a heap that was running out; otherwise 0. The recording itself tells of the error only
     * if that ended a thread, and the JVM lived to write its end.
     */
    private static long leftByExhaustion(Evidence evidence, int number) {
        CollectionHistory history = evidence.run().history();
        Collection collection = history.get(number);
        Spaces before = history.before(number);
        Spaces after = history.after(number);
        if (collection == null || collection.kind() != Collection.Kind.FULL || before == null || after == null) {
            return 0;
        }
        Recording recording = evidence.run().recording();
        double heap = (double) recording.flag("MaxHeapSize", Long.MAX_VALUE);
        long left = Evidence.used(after);
        if (evidence.ranOut()) {
            return left > heap / 2 ? left : 0;
        }
        boolean forRoom = collection.cause().matches("Allocation Failure|Ergonomics|G1 (?!Periodic).*");
        boolean lastTry = recording.end() == null || Evidence.used(before) - left < IN_VAIN * heap;
        return forRoom && lastTry && left > usableShare(recording.collector()) * heap ? left : 0;
    }

    /** The samples that had survived a collection, and were not known to be dead by this one. */
    private static int[] held(RecordedRun run, int site, int collection) {
        SampleTable samples = run.recording().samples();
        return Arrays.stream(run.sites().samples(site))
                .filter(sample -> samples.bornAfter(sample) < collection && samples.deadBy(sample) > collection)
                .filter(sample -> samples.aliveAt(sample) > samples.bornAfter(sample) || samples.isHumongous(sample))
                .toArray();
    }
}
