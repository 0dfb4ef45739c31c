package dev.tenure.analysis.site;

import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.TypeLayout;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of some objects that hold no data.
 *
 * @param paddingBytes of those whose layout is known, which are {@code knownBytes} in all
 * @param layout of one of the objects; null for arrays and rare classes
 */
public record Overhead(
        long headerBytes,
        long paddingBytes,
        long knownBytes,
        @Nullable TypeLayout layout) {
    static Overhead of(Shapes shapes, SampleTable samples, int[] group) {
        double header = 0;
        double padding = 0;
        long known = 0;
        for (int sample : group) {
            if (!samples.isEliminated(sample)) {
                double objects = (double) samples.weight(sample) / samples.size(sample);
                long unused = shapes.paddingBytes(sample);
                header += objects * shapes.headerBytes(sample);
                padding += objects * Math.max(0, unused);
                known += unused < 0 ? 0 : samples.weight(sample);
            }
        }
        return new Overhead(
                Math.round(header), Math.round(padding), known, group.length == 0 ? null : shapes.layout(group[0]));
    }

    Overhead plus(Overhead other) {
        return new Overhead(
                headerBytes + other.headerBytes,
                paddingBytes + other.paddingBytes,
                knownBytes + other.knownBytes,
                layout != null ? layout : other.layout);
    }
}
