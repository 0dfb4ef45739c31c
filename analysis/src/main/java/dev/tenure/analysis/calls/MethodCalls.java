package dev.tenure.analysis.calls;

import dev.tenure.analysis.site.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A watched method with its overloads. Counts are exact; all else is estimated from samples, and includes its callees.
 *
 * @param maxDepth the most calls of it on one thread's stack
 * @param totalNanos of the outermost calls that ended, so recursion is counted once
 * @param times of an outermost call; null if none has ended
 */
public record MethodCalls(
        String method,
        long calls,
        int maxDepth,
        long totalNanos,
        @Nullable Times times,
        Estimate allocated,
        Estimate promoted,
        List<Caller> callers) {

    /** Percentiles, in nanoseconds. */
    public record Times(int samples, long p50, long p90, long p99) {}

    /**
     * A line that leads to the method, and the part of the method's figures that came this way.
     *
     * @param callShare of the outermost calls
     * @param callers of that line's method
     */
    public record Caller(
            String frame,
            double callShare,
            double timeShare,
            long allocatedBytes,
            long promotedBytes,
            List<Caller> callers) {}

    public double allocatedPerCall() {
        return (double) allocated.bytes() / Math.max(1, calls);
    }

    public double promotedPerCall() {
        return (double) promoted.bytes() / Math.max(1, calls);
    }
}
