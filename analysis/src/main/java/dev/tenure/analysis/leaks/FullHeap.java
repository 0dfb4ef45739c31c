package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Spaces;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Names what filled the heap of a JVM that ran out of it, where no trend does: the end came suddenly, or the agent got
 * no look at old before the error unwound the stack and freed it all.
 */
final class FullHeap {
    /** The site must account for this share of what the collection left. */
    private static final double MIN_SHARE = 0.25;

    private FullHeap() {}

    static Optional<Finding> culprit(Evidence evidence) {
        RecordedRun run = evidence.run();
        int fullest = 0;
        long used = run.recording().flag("MaxHeapSize", Long.MAX_VALUE) / 2;
        for (int number = 1; number <= run.history().count(); number++) {
            Spaces after = run.history().is(number, Collection.Kind.FULL)
                    ? run.history().after(number)
                    : null;
            if (after != null && Evidence.used(after) > used) {
                fullest = number;
                used = Evidence.used(after);
            }
        }
        int at = fullest;
        double least = MIN_SHARE * used;
        return IntStream.range(0, run.sites().count())
                .mapToObj(site -> held(run, site, at))
                .filter(held -> held.length > 0)
                .max(Comparator.comparingDouble(held -> evidence.bytes(held)))
                .filter(held -> evidence.bytes(held) >= least)
                .map(held -> Finding.ofSite(
                        evidence, Reason.FILLED_THE_HEAP, run.sites().of(held[0]), held, 0, 0, 0));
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
