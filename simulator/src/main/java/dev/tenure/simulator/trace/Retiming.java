package dev.tenure.simulator.trace;

import java.util.Arrays;

/** Puts a trace on another clock, which is given as a curve over its own. */
record Retiming(Curve newClock) {
    Trace apply(Trace trace, long[] sizes, long[] weights) {
        Samples samples = trace.samples();
        StartingHeap start = trace.start();
        return new Trace(
                new Samples(
                        moved(samples.births()),
                        moved(samples.deaths()),
                        sizes,
                        weights,
                        samples.sites(),
                        samples.primitiveArrays(),
                        samples.holderSizes()),
                moved(trace.length()),
                moved(trace.mutatorMillis()),
                moved(trace.explicitCollections()),
                moved(trace.metaspaceBytes()),
                new StartingHeap(
                        start.oldBytes(),
                        start.survivorBytes(),
                        start.edenBytes(),
                        moved(start.live()),
                        start.committedBytes()));
    }

    private Curve moved(Curve curve) {
        return new Curve(moved(curve.clocks()), curve.values());
    }

    private long[] moved(long[] clocks) {
        return Arrays.stream(clocks).map(this::moved).toArray();
    }

    private long moved(long clock) {
        return clock == Trace.NEVER ? clock : Math.round(newClock.at(clock));
    }
}
