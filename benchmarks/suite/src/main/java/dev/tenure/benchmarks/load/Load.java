package dev.tenure.benchmarks.load;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * An open-loop load: requests are due at fixed times, whether or not earlier ones were answered. A pause of the server
 * therefore shows in every request that it delayed, which avoids coordinated omission.
 */
public final class Load {
    /** A request fails if it is not answered this long after it was due. */
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** More than {@link #TIMEOUT} lets pile up at any client's rate, so this holds back only a load that has gone wrong. */
    private static final int MAX_IN_FLIGHT = 20_000;

    private final Semaphore inFlight = new Semaphore(MAX_IN_FLIGHT);
    private final Histogram latencyMicros = new Histogram(3);
    private final Thread pacer;
    private volatile boolean stopped;
    private long failed;
    private @Nullable String firstFailure;

    private Load(Client client, double requestsPerSecond, Duration limit) {
        pacer = new Thread(() -> pace(client, Math.round(1e9 / requestsPerSecond), limit.toNanos()), "load-pacer");
        pacer.setDaemon(true);
    }

    /** Starts sending at this share of the client's rate, for no longer than the limit. */
    public static Load start(Client client, double share, Duration limit) {
        Load load = new Load(client, share * client.requestsPerSecond(), limit);
        load.pacer.start();
        return load;
    }

    /** Sends no more, and waits for the requests that are under way. */
    public LoadResult stop() throws InterruptedException {
        stopped = true;
        return await();
    }

    /** Waits until every request has been sent, and has been answered or has failed. */
    public LoadResult await() throws InterruptedException {
        pacer.join();
        inFlight.acquire(MAX_IN_FLIGHT);
        inFlight.release(MAX_IN_FLIGHT);
        return result();
    }

    private void pace(Client client, long intervalNanos, long limitNanos) {
        long start = System.nanoTime();
        for (long offset = 0; offset < limitNanos && !stopped; offset += intervalNanos) {
            long due = start + offset;
            while (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            inFlight.acquireUninterruptibly();
            var unused = send(client, due).whenComplete((answer, failure) -> {
                count(System.nanoTime() - due, failure);
                inFlight.release();
            });
        }
    }

    private static CompletableFuture<?> send(Client client, long due) {
        long remainingNanos = due + TIMEOUT.toNanos() - System.nanoTime();
        if (remainingNanos <= 0) {
            // Giving up on requests that are already late keeps a client that blocks from stretching the load.
            return CompletableFuture.failedFuture(new TimeoutException("the client fell behind"));
        }
        try {
            return client.sendNext().orTimeout(remainingNanos, TimeUnit.NANOSECONDS);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private synchronized void count(long latencyNanos, @Nullable Throwable failure) {
        latencyMicros.recordValue(latencyNanos / 1000);
        if (failure != null && failed++ == 0) {
            firstFailure = String.valueOf(failure instanceof CompletionException ? failure.getCause() : failure);
        }
    }

    private synchronized LoadResult result() {
        return new LoadResult(
                latencyMicros.getTotalCount(),
                failed,
                latencyMicros.getValueAtPercentile(50) / 1e3,
                latencyMicros.getValueAtPercentile(99) / 1e3,
                Optional.ofNullable(firstFailure));
    }
}
