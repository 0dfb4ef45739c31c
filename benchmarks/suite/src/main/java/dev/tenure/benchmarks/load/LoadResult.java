package dev.tenure.benchmarks.load;

import java.util.Optional;

/**
 * How a server bore one load. Latency runs from when a request was due, and covers the failed requests too.
 *
 * @param failed the requests that were refused, answered wrongly, or not answered in time
 */
public record LoadResult(
        long requests, long failed, double medianMillis, double p99Millis, Optional<String> firstFailure) {}
