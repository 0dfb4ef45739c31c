package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.simulator.flags.Geometry;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.trace.Trace;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The recorded program in a JVM with other headers, references or alignment. */
final class Resizer {
    private final Shapes shapes;
    private final Traces traces;
    private final Map<Geometry, long[]> sizes = new ConcurrentHashMap<>();

    Resizer(RecordedRun run, Traces traces) {
        shapes = new Shapes(run.recording());
        this.traces = traces;
    }

    boolean changes(Settings settings) {
        return !Geometry.of(settings).sizesLike(shapes.geometry());
    }

    Trace apply(Trace trace, Settings settings) {
        return changes(settings) ? trace.resized(sizes.computeIfAbsent(Geometry.of(settings), this::sizesIn)) : trace;
    }

    private long[] sizesIn(Geometry geometry) {
        return IntStream.range(0, traces.count())
                .map(traces::sample)
                .mapToLong(shapes.sizesIn(geometry))
                .toArray();
    }
}
