package dev.tenure.inspector.attach;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for work that blocks on a JVM, and gives up when that JVM exits, is stopped or takes too long. */
public final class Watchdog {
    /** For a request that a healthy JVM answers at once; it leaves room for a long collection. */
    public static final Duration PROMPT = Duration.ofSeconds(20);

    /** For work that takes as long as the heap is large. */
    public static final Duration UNLIMITED = Duration.ofDays(365);

    private static final Duration SHUTDOWN = Duration.ofSeconds(5);
    private static final long POLL_MILLIS = 200;

    private Watchdog() {}

    public static <T> T await(Jvm jvm, Duration limit, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread worker = new Thread(task, "attach");
        worker.setDaemon(true);
        worker.start();
        long deadline = System.nanoTime() + limit.toNanos();
        while (true) {
            try {
                return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                jvm.requireRunning();
                if (System.nanoTime() > deadline) {
                    throw new AttachFailure("JVM " + jvm.pid() + " did not answer in " + limit.toSeconds()
                            + " s: it is frozen, in a long pause or busy with another tool. Try again later.");
                }
            } catch (ExecutionException e) {
                throw explain(jvm, e.getCause() == null ? e : e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AttachFailure("Interrupted while waiting for JVM " + jvm.pid() + ".", e);
            }
        }
    }

    private static RuntimeException explain(Jvm jvm, Throwable cause) {
        if (cause instanceof RuntimeException unchecked) {
            return unchecked;
        }
        // A JVM that is shutting down closes its sockets before it is gone: long before, on a busy machine.
        for (long end = System.nanoTime() + SHUTDOWN.toNanos(); jvm.alive() && System.nanoTime() < end; ) {
            pause(Duration.ofMillis(POLL_MILLIS / 4));
        }
        jvm.requireRunning();
        return new AttachFailure(
                "Cannot talk to JVM " + jvm.pid() + ": " + cause.getMessage()
                        + ". Check that it is not hung, and run Tenure as its user, in its container.",
                cause);
    }

    /** Sleeps; an interrupt cuts that short and stays set. */
    public static void pause(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Sleeps, but fails as soon as the JVM exits or is stopped. */
    public static void pause(Jvm jvm, Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos();
                left > 0 && !Thread.currentThread().isInterrupted();
                left = deadline - System.nanoTime()) {
            pause(Duration.ofNanos(Math.min(left, TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS))));
            jvm.requireRunning();
        }
    }
}
