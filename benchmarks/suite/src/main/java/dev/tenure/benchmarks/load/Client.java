package dev.tenure.benchmarks.load;

import java.util.concurrent.CompletableFuture;

/** Sends one server a seeded sequence of requests, which is the same in every run, and checks the answers. */
public interface Client extends AutoCloseable {
    /** The rate of a full load. */
    int requestsPerSecond();

    /**
     * Sends the next request without waiting for its answer. Only one thread calls this at a time.
     *
     * @return a future that fails if the request does, or if the answer is wrong
     */
    CompletableFuture<?> sendNext();

    @Override
    void close();
}
