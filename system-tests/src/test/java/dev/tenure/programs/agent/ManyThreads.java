package dev.tenure.programs.agent;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Allocates 400 MB over many threads: virtual ones if the argument says so. */
public final class ManyThreads {
    static volatile Object sink;

    private ManyThreads() {}

    public static void main(String[] args) throws Exception {
        boolean virtual = args[0].equals("virtual");
        int tasks = virtual ? 100_000 : 64;
        ExecutorService threads = virtual
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newFixedThreadPool(tasks);
        for (int task = 0; task < tasks; task++) {
            threads.execute(() -> {
                work(200_000 / tasks);
                LockSupport.parkNanos(1_000);
                work(200_000 / tasks);
            });
        }
        threads.shutdown();
        System.out.println(threads.awaitTermination(2, TimeUnit.MINUTES));
    }

    static void work(int arrays) {
        for (int i = 0; i < arrays; i++) {
            sink = new byte[984];
        }
    }
}
