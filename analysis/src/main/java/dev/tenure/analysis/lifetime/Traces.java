package dev.tenure.analysis.lifetime;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Pool;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.trace.Curve;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Makes traces for the simulator from a recording: the same births each time, and deaths drawn by a seed. */
public final class Traces {
    /** The share of a running JVM's old generation that counts as live if nothing tells. Too high is the safer error. */
    private static final double LIKELY_LIVE = 0.7;

    private final RecordedRun run;
    private final boolean withAgent;

    /** The ids of the samples that reached the heap, by birth. */
    private final int[] order;

    private final Samples columns;

    /** With the agent, the clock counts its garbage too, as the recorded JVM did; without, it is the application's. */
    public Traces(RecordedRun run, boolean withAgent) {
        this.run = run;
        this.withAgent = withAgent;
        SampleTable samples = run.recording().samples();
        order = byBirth(samples, run.history().count());
        BitSet primitive = new BitSet();
        for (int i = 0; i < order.length; i++) {
            primitive.set(i, run.recording().symbols().isPrimitiveArray(samples.type(order[i])));
        }
        long[] births = column(sample -> clock(run.clock().birth(sample)));
        columns = new Samples(
                births,
                births,
                column(samples::size),
                column(samples::weight),
                Arrays.stream(order).map(run.sites()::of).toArray(),
                primitive);
    }

    public int count() {
        return order.length;
    }

    /** The recording's id of the sample at this index of any trace. */
    public int sample(int index) {
        return order[index];
    }

    /** The samples as they are. Traces of several seeds differ by what was not seen of each death. */
    public Trace draw(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return trace(run.lifetimes(), columns.weights(), sample -> random.nextDouble(), LIKELY_LIVE);
    }

    /** As a draw, but whatever reached old dies this far, from 0 to 1, through the times at which it may have. */
    public Trace withOldDeathsAt(double share) {
        SplittableRandom random = new SplittableRandom(0);
        SampleTable samples = run.recording().samples();
        return trace(
                run.lifetimes(),
                columns.weights(),
                sample -> samples.promotedAt(sample) == SampleTable.NEVER ? random.nextDouble() : share,
                share);
    }

    /** A bootstrap replicate: it also differs as another recording of the same run would. */
    public Trace resample(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SampleTable samples = run.recording().samples();
        byte[] counts = new byte[samples.count()];
        for (int sample : order) {
            // An object that was sure to be sampled would be in that recording too.
            counts[sample] = random.nextDouble() * samples.weight(sample) < samples.size(sample) ? 1 : poisson(random);
        }
        long[] weights = column(sample -> counts[sample] * samples.weight(sample));
        return trace(
                run.lifetimes().resampled(sample -> counts[sample], random),
                weights,
                sample -> random.nextDouble(),
                random.nextDouble(2 * LIKELY_LIVE - 1, 1));
    }

    private Trace trace(Lifetimes lifetimes, long[] weights, IntToDoubleFunction shares, double inheritedLive) {
        long[] deaths = column(sample -> clock(lifetimes.death(sample, shares.applyAsDouble(sample))));
        Curve running = run.clock().mutatorMillis();
        Samples samples = new Samples(
                columns.births(), deaths, columns.sizes(), weights, columns.sites(), columns.primitiveArrays());
        return new Trace(
                samples,
                clock(run.clock().length()),
                new Curve(Arrays.stream(running.clocks()).map(this::clock).toArray(), running.values()),
                explicitCollections(),
                metaspace(),
                startingHeap(samples, inheritedLive));
    }

    /** One for each call: Parallel may answer it with a young and a full collection. A census is the agent's. */
    private long[] explicitCollections() {
        CollectionHistory history = run.history();
        return IntStream.rangeClosed(1, history.count())
                .filter(number -> isExplicit(number) && (withAgent || !history.isCensus(number)))
                .filter(number -> !(history.is(number, Collection.Kind.FULL)
                        && history.is(number - 1, Collection.Kind.YOUNG)
                        && isExplicit(number - 1)))
                .mapToLong(number -> clock(run.clock().at(number)))
                .toArray();
    }

    private boolean isExplicit(int number) {
        Collection collection = run.history().get(number);
        return collection != null && collection.cause().equals("System.gc()");
    }

    private Curve metaspace() {
        CollectionHistory history = run.history();
        long[] clocks = new long[history.count() + 2];
        double[] committed = new double[clocks.length];
        // What a JVM holds before its main class is loaded is nearly all the agent's.
        long agent = withAgent || run.recording().start().attached()
                ? 0
                : history.pools()
                        .metaspace(run.recording().firstUsage().pools())
                        .committed();
        for (int number = 0; number < clocks.length; number++) {
            Collection collection = number <= history.count() ? history.get(number) : null;
            List<Pool> pools = collection != null ? collection.before() : List.of();
            if (number == 0 || number > history.count()) {
                pools = (number == 0
                                ? run.recording().firstUsage()
                                : run.recording().lastUsage())
                        .pools();
            }
            long bytes = history.pools().metaspace(pools).committed();
            clocks[number] = clock(run.clock().at(number));
            committed[number] = bytes < 0 && number > 0 ? committed[number - 1] : (double) Math.max(0, bytes - agent);
        }
        return new Curve(clocks, committed);
    }

    private StartingHeap startingHeap(Samples samples, double inheritedLive) {
        List<Pool> pools = run.recording().firstUsage().pools();
        if (!run.history().pools().areKnown(pools)) {
            return StartingHeap.EMPTY;
        }
        Spaces heap = run.history().pools().spaces(pools);
        if (run.recording().start().attached()) {
            return InheritedHeap.of(run, heap, samples, this::clock, inheritedLive);
        }
        return new StartingHeap(heap.oldUsed(), withAgent ? heap.survivorUsed() : 0, withAgent ? heap.edenUsed() : 0);
    }

    private long clock(long own) {
        return withAgent && own != Trace.NEVER ? run.clock().withAgent(own) : own;
    }

    private long[] column(IntToLongFunction ofSample) {
        long[] values = new long[order.length];
        Arrays.setAll(values, i -> ofSample.applyAsLong(order[i]));
        return values;
    }

    /** Threads hand in their samples slightly out of order around a collection. */
    private static int[] byBirth(SampleTable samples, int collections) {
        int[] next = new int[collections + 2];
        for (int sample = 0; sample < samples.count(); sample++) {
            next[samples.bornAfter(sample) + 1] += samples.isEliminated(sample) ? 0 : 1;
        }
        Arrays.parallelPrefix(next, Integer::sum);
        int[] sorted = new int[next[collections + 1]];
        for (int sample = 0; sample < samples.count(); sample++) {
            if (!samples.isEliminated(sample)) {
                sorted[next[samples.bornAfter(sample)]++] = sample;
            }
        }
        return sorted;
    }

    /** With mean 1. */
    private static byte poisson(SplittableRandom random) {
        byte count = 0;
        for (double product = random.nextDouble(); product > 1 / Math.E; product *= random.nextDouble()) {
            count++;
        }
        return count;
    }
}
