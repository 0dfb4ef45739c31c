package dev.tenure.analysis.site;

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
    Overhead plus(Overhead other) {
        return new Overhead(
                headerBytes + other.headerBytes,
                paddingBytes + other.paddingBytes,
                knownBytes + other.knownBytes,
                layout != null ? layout : other.layout);
    }
}
