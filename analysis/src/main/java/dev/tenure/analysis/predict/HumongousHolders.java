package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import java.util.stream.IntStream;

/**
 * G1 frees a humongous array of references only after marking. Until then its elements survive young collections, and
 * the agent sees them alive, although under another collector they would have died with the array.
 */
final class HumongousHolders {
    /** A slot of 4 bytes holds an object or two. */
    private static final int HELD_PER_BYTE = 12;

    private HumongousHolders() {}

    /** The share of the recorded promotion that such arrays can account for, unless marking found them all live. */
    static double shareOf(RecordedRun run, long promotedBytes) {
        SampleTable samples = run.recording().samples();
        long arrays = IntStream.range(0, samples.count())
                .filter(sample -> samples.isHumongous(sample)
                        && !run.recording().symbols().isPrimitiveArray(samples.type(sample))
                        && (samples.deadBy(sample) != SampleTable.NEVER
                                || samples.aliveAt(sample) == samples.bornAfter(sample)))
                .mapToLong(samples::weight)
                .sum();
        return Math.min(1, (double) HELD_PER_BYTE * arrays / Math.max(1, promotedBytes));
    }
}
