package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Pool;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.trace.Curve;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All of a trace but its samples: the clock, and what the JVM did along it.
 *
 * @param withAgent whether the agent's garbage, classes and collections count, as they did in the recorded JVM
 */
record Backdrop(RecordedRun run, boolean withAgent) {
    /** Class-data sharing puts this much in old. Any more that is there before the main class is the agent's. */
    private static final long ARCHIVED_BYTES = 1 << 20;

    /** The trace's clock for one of the application's own. */
    long clock(long own) {
        return withAgent && own != Trace.NEVER ? run.clock().withAgent(own) : own;
    }

    /** @param inheritedLive the share of a running JVM's old generation to take for live, if nothing tells */
    Trace trace(Samples samples, double inheritedLive) {
        Curve running = run.clock().mutatorMillis();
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
        return withAgent
                ? new StartingHeap(heap.oldUsed(), heap.survivorUsed(), heap.edenUsed())
                : new StartingHeap(Math.min(heap.oldUsed(), ARCHIVED_BYTES), 0, 0);
    }
}
