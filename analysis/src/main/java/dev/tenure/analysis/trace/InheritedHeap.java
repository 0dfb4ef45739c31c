package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.trace.Curve;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.StartingHeap;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * The heap of a JVM that was running before the recording. No sample stands for its objects, but what is left of them
 * after a collection is at most the heap's size less the live samples, and a collection of old makes that bound tight.
 */
final class InheritedHeap {
    private InheritedHeap() {}

    /**
     * Works out how much of it is live over the clock.
     *
     * @param clock turns the recording's clock into that of the samples
     * @param liveShare the share of old to take for live, if no collection of old tells
     */
    static StartingHeap of(RecordedRun run, Spaces heap, Samples samples, LongUnaryOperator clock, double liveShare) {
        long[] clocks = new long[run.history().count() + 1];
        Arrays.setAll(clocks, number -> clock.applyAsLong(run.clock().at(number)));
        long[] sampled = sampledLive(samples, clocks);
        double[] live = new double[clocks.length];
        live[0] = heap.survivorUsed() + heap.oldUsed() * (run.sawOldCollection() ? 1 : liveShare);
        int emptiest = 0;
        long least = Long.MAX_VALUE;
        for (int number = 1; number < clocks.length; number++) {
            Spaces after = run.history().after(number);
            long used = after == null ? Long.MAX_VALUE : after.used();
            live[number] = Math.max(0, Math.min(live[number - 1], (double) (used - sampled[number])));
            if (used < least) {
                least = used;
                emptiest = number;
            }
        }
        // Before the heap was at its emptiest, the live set is taken to have been the same, with less of it sampled.
        for (int number = emptiest - 1; number >= 0 && run.sawOldCollection(); number--) {
            live[number] = Math.max(live[number + 1], Math.min(live[number], (double) (least - sampled[number])));
        }
        long committed =
                heap.edenCapacity() + heap.oldCapacity() + (run.recording().isG1() ? 1 : 2) * heap.survivorCapacity();
        return new StartingHeap(
                heap.oldUsed(), heap.survivorUsed(), heap.edenUsed(), new Curve(clocks, live), committed);
    }

    private static long[] sampledLive(Samples samples, long[] clocks) {
        long[] changes = new long[clocks.length + 1];
        for (int i = 0; i < samples.count(); i++) {
            changes[firstFrom(clocks, samples.births()[i] + 1)] += samples.weights()[i];
            changes[firstFrom(clocks, samples.deaths()[i])] -= samples.weights()[i];
        }
        Arrays.parallelPrefix(changes, Long::sum);
        return changes;
    }

    private static int firstFrom(long[] clocks, long clock) {
        int found = Arrays.binarySearch(clocks, clock);
        int first = found < 0 ? -found - 1 : found;
        while (first > 0 && clocks[first - 1] == clock) {
            first--;
        }
        return first;
    }
}
