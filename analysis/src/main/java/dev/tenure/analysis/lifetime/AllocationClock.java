package dev.tenure.analysis.lifetime;

import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.trace.Curve;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Time as bytes allocated by the application, which is what fills eden whatever the flags. It is exact at
 * collections, from the pools. Between two of them, samples are spread in their order, by their weights.
 */
public final class AllocationClock {
    private static final int NEIGHBOURS = 16;

    /** At each collection by number, from the start at 0, and last at the end. */
    private final long[] bytes;

    private final long[] births;
    private final Curve withAgent;
    private final Curve wallMillis;
    private final Curve mutatorMillis;

    public AllocationClock(Recording recording, CollectionHistory history) {
        SampleTable samples = recording.samples();
        int spans = history.count() + 1;
        Span[] sampled = sampledSpans(samples, spans);
        bytes = new long[spans + 1];
        double[] gross = new double[spans + 1];
        long agentBefore = recording.firstUsage().agentBytes();
        for (int span = 0; span < spans; span++) {
            Collection next = span + 1 < spans ? history.get(span + 1) : null;
            long measured = measured(recording, history, span);
            long agent = Math.max(
                    agentBefore,
                    next != null
                            ? next.agentBytes()
                            : span + 1 == spans ? recording.lastUsage().agentBytes() : 0);
            // The agent's count is read a little after the collection, so a span may be charged too much; the rest
            // waits.
            long own = measured < 0
                    ? sampled[span].weights
                    : Math.max(measured - (agent - agentBefore), sampled[span].sizes);
            long all = measured < 0 ? own + agent - agentBefore : Math.max(own, measured);
            agentBefore += all - own;
            bytes[span + 1] = bytes[span] + own;
            gross[span + 1] = gross[span] + all;
        }
        births = spread(samples, sampled);
        withAgent = new Curve(bytes, gross);
        double[] wall = wallTimes(recording, history, sampled);
        wallMillis = new Curve(bytes, wall);
        mutatorMillis = new Curve(bytes, withoutPauses(recording, wall));
    }

    /** What the samples say of the time between two collections. */
    private static final class Span {
        long weights;
        long sizes;
        long lastMillis;
    }

    public long length() {
        return bytes[bytes.length - 1];
    }

    /** The clock at a collection; at 0, the start. */
    public long at(int collection) {
        return bytes[collection];
    }

    /** The clock just before a sample's own bytes. */
    public long birth(int sample) {
        return births[sample];
    }

    /** The number of the last collection before this clock. */
    public int lastCollectionBefore(long clock) {
        int low = 0;
        for (int high = bytes.length - 2; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (bytes[middle] < clock) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The same moment on a clock that counts the agent's own garbage too, as the recorded JVM's eden did. */
    public long withAgent(long clock) {
        return Math.round(withAgent.at(clock)) + Math.max(0, clock - length());
    }

    /** The JVM's uptime. */
    public Curve wallMillis() {
        return wallMillis;
    }

    /** The time that the application has run, pauses left out. */
    public Curve mutatorMillis() {
        return mutatorMillis;
    }

    private static Span[] sampledSpans(SampleTable samples, int spans) {
        Span[] sampled = new Span[spans];
        Arrays.setAll(sampled, span -> new Span());
        for (int sample = 0; sample < samples.count(); sample++) {
            if (!samples.isEliminated(sample)) {
                Span span = sampled[samples.bornAfter(sample)];
                span.weights += samples.weight(sample);
                span.sizes += samples.size(sample);
                span.lastMillis = samples.millis(sample);
            }
        }
        return sampled;
    }

    /** The bytes allocated after a collection and before the next, by the pools; -1 if they do not tell. */
    private static long measured(Recording recording, CollectionHistory history, int span) {
        boolean last = span == history.count();
        Spaces from = history.after(span);
        Spaces to = last ? history.atEnd() : history.before(span + 1);
        if (from == null || to == null || !recording.start().followsSamples() || (last && recording.end() == null)) {
            return -1;
        }
        return Math.max(0, to.edenUsed() - from.edenUsed()) + history.allocatedInOldAfter(span);
    }

    /** Each sample takes its own size and a share of the rest of its span, and is born mid-share. */
    private long[] spread(SampleTable samples, Span[] sampled) {
        float[] gaps = gaps(samples);
        double[] gapsInSpan = new double[sampled.length];
        for (int sample = 0; sample < gaps.length; sample++) {
            gapsInSpan[samples.bornAfter(sample)] += gaps[sample];
        }
        long[] clocks = new long[samples.count()];
        double[] used = new double[sampled.length];
        for (int sample = 0; sample < clocks.length; sample++) {
            int span = samples.bornAfter(sample);
            double rest = (double) (bytes[span + 1] - bytes[span] - sampled[span].sizes);
            double share = rest * gaps[sample] / Math.max(1, gapsInSpan[span]);
            clocks[sample] = bytes[span] + (long) (used[span] + share / 2);
            used[span] += samples.isEliminated(sample) ? 0 : share + samples.size(sample);
        }
        return clocks;
    }

    /**
     * The unsampled bytes around each sample: the mean over its neighbours of what they stand for beyond themselves.
     * Kinds that survive are sampled more densely, so equal gaps would stretch the phases that allocate them.
     */
    private static float[] gaps(SampleTable samples) {
        int[] onHeap = IntStream.range(0, samples.count())
                .filter(sample -> !samples.isEliminated(sample))
                .toArray();
        double[] sums = new double[onHeap.length + 1];
        for (int i = 0; i < onHeap.length; i++) {
            sums[i + 1] = sums[i] + (double) (samples.weight(onHeap[i]) - samples.size(onHeap[i]));
        }
        float[] gaps = new float[samples.count()];
        for (int i = 0; i < onHeap.length; i++) {
            int from = Math.max(0, i - NEIGHBOURS);
            int to = Math.min(onHeap.length, i + NEIGHBOURS + 1);
            gaps[onHeap[i]] = (float) (1 + (sums[to] - sums[from]) / (to - from));
        }
        return gaps;
    }

    private static double[] wallTimes(Recording recording, CollectionHistory history, Span[] sampled) {
        double[] millis = new double[sampled.length + 1];
        millis[0] = (double) recording.start().millis();
        for (int number = 1; number < sampled.length; number++) {
            Collection collection = history.get(number);
            long start = collection == null ? sampled[number - 1].lastMillis : collection.startMillis();
            millis[number] = Math.max(millis[number - 1], (double) start);
        }
        millis[sampled.length] = Math.max(millis[sampled.length - 1], (double) recording.endMillis());
        return millis;
    }

    private static double[] withoutPauses(Recording recording, double[] wall) {
        double[] paused = new double[wall.length];
        for (Collection collection : recording.collections()) {
            if (collection.kind() != Collection.Kind.CONCURRENT_CYCLE) {
                paused[collection.number() + 1] += collection.micros() / 1e3;
            }
        }
        double[] running = new double[wall.length];
        for (int i = 1; i < wall.length; i++) {
            running[i] = running[i - 1] + Math.max(0, wall[i] - wall[i - 1] - paused[i]);
        }
        return running;
    }
}
