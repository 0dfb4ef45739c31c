package dev.tenure.cli.calls;

import dev.tenure.analysis.calls.MethodCalls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A watched method in JSON. A time is null if no call of it has ended. */
record MethodJson(
        String method,
        long calls,
        int maxDepth,
        @Nullable Double totalMillis,
        @Nullable Double p50Millis,
        @Nullable Double p90Millis,
        @Nullable Double p99Millis,
        int timedCalls,
        long allocatedBytes,
        long allocatedMargin,
        double allocatedBytesPerCall,
        @Nullable Long promotedBytes,
        @Nullable Double promotedBytesPerCall,
        List<MethodCalls.Caller> callers) {

    static MethodJson of(MethodCalls method, boolean promotionIsKnown) {
        MethodCalls.Times times = method.times();
        return new MethodJson(
                method.method(),
                method.calls(),
                method.maxDepth(),
                times == null ? null : method.totalNanos() / 1e6,
                times == null ? null : times.p50() / 1e6,
                times == null ? null : times.p90() / 1e6,
                times == null ? null : times.p99() / 1e6,
                times == null ? 0 : times.samples(),
                method.allocated().bytes(),
                method.allocated().margin(),
                method.allocatedPerCall(),
                promotionIsKnown ? method.promoted().bytes() : null,
                promotionIsKnown ? method.promotedPerCall() : null,
                method.callers());
    }
}
