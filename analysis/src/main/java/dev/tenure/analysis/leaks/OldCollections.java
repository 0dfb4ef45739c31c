package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Inspection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The full collections and markings of a recording, and which samples each found alive. Only these prove a leak. */
final class OldCollections {
    private final RecordedRun run;
    private final SampleTable samples;
    private final List<Inspection> inspections;
    private final int[] numbers;
    private final long[] times;

    /** For each sample, the index of the first one that it did not outlive. */
    private final int[] ends;

    private final int count;

    OldCollections(RecordedRun run) {
        this.run = run;
        samples = run.recording().samples();
        times = times();
        TreeMap<Integer, Inspection> byNumber = new TreeMap<>();
        for (Inspection inspection : run.recording().all(Inspection.class)) {
            if (inspection.scope() != Inspection.Scope.YOUNG
                    && inspection.collection() <= run.history().count()) {
                byNumber.put(inspection.collection(), inspection);
            }
        }
        inspections = new ArrayList<>(byNumber.values());
        numbers = byNumber.keySet().stream().mapToInt(Integer::intValue).toArray();
        SplittableRandom random = new SplittableRandom(0);
        ends = new int[samples.count()];
        Arrays.setAll(ends, sample -> Math.max(first(sample), firstAfter(aliveAt(sample, random))));
        count = withoutTheUnwinding();
    }

    int count() {
        return count;
    }

    long millis(int index) {
        return millisOf(numbers[index]);
    }

    long millisOf(int number) {
        return times[number];
    }

    /** When each collection ran. A report may be lost or late, but each came before the next, and all born after it. */
    private long[] times() {
        long[] times = new long[run.history().count() + 2];
        Arrays.fill(times, run.recording().endMillis());
        for (int sample = 0; sample < samples.count(); sample++) {
            times[samples.bornAfter(sample)] = Math.min(times[samples.bornAfter(sample)], samples.millis(sample));
        }
        for (int number = run.history().count(); number >= 0; number--) {
            Collection collection = run.history().get(number);
            times[number] = Math.min(
                    Math.min(times[number], times[number + 1]),
                    collection == null ? Long.MAX_VALUE : collection.startMillis());
        }
        return times;
    }

    /** The index of the first one after the sample's birth. */
    int first(int sample) {
        return firstAfter(samples.bornAfter(sample));
    }

    /** The index of the first one that did not find the sample alive. */
    int end(int sample) {
        return ends[sample];
    }

    /** The bytes of these samples that each found alive. */
    double[] liveBytes(int[] group) {
        return sumAlive(group, samples::weight);
    }

    double[] sumAlive(int[] group, IntToDoubleFunction figure) {
        double[] live = new double[numbers.length + 1];
        for (int sample : group) {
            live[first(sample)] += figure.applyAsDouble(sample);
            live[ends[sample]] -= figure.applyAsDouble(sample);
        }
        Arrays.parallelPrefix(live, Double::sum);
        return live;
    }

    private int aliveAt(int sample, SplittableRandom random) {
        int seen = samples.aliveAt(sample);
        if (samples.isUnfollowed(sample)) {
            // It was let go by chance, so it fares as the others of its site did.
            return Math.max(
                    seen, run.clock().lastCollectionBefore(run.lifetimes().death(sample, random.nextDouble())));
        }
        int next = firstAfter(seen);
        // A marking cannot judge what was promoted just before it began. That would look like a pause in the growth.
        boolean unjudged = next < numbers.length
                && seen
                        > Math.max(
                                samples.bornAfter(sample), inspections.get(next).oldSince())
                && samples.deadBy(sample) == SampleTable.NEVER;
        return unjudged ? numbers[next] : seen;
    }

    /** An OutOfMemoryError unwinds the stack that held the leak, and one more collection may free it all. */
    private int withoutTheUnwinding() {
        double[] live = liveBytes(IntStream.range(0, samples.count()).toArray());
        // By the samples, as eden's own figures then count mostly the agent's work and half-used buffers.
        double[] bornBefore = new double[numbers.length + 1];
        for (int sample = 0; sample < samples.count(); sample++) {
            bornBefore[first(sample)] += samples.isEliminated(sample) ? 0 : samples.weight(sample);
        }
        Arrays.parallelPrefix(bornBefore, Double::sum);
        End end = run.recording().end();
        double done = end != null && end.outOfMemory() ? 0 : Window.DONE * bornBefore[numbers.length];
        int fullest = numbers.length - 1;
        for (int i = fullest - 1; i >= 0 && bornBefore[i] >= done; i--) {
            fullest = live[i] > live[fullest] ? i : fullest;
        }
        return fullest + 1;
    }

    private int firstAfter(int number) {
        int index = Arrays.binarySearch(numbers, number);
        return index < 0 ? -index - 1 : index + 1;
    }
}
