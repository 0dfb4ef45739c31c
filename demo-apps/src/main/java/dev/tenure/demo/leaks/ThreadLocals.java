package dev.tenure.demo.leaks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A thread-local value lives as long as its thread, and the threads of a pool outlive every request. Here each request
 * adds to what it takes for its own trace. The fix removes the value when the request ends.
 *
 * <p>Expect a heap leak at the {@code long[]} in {@code trace}.
 */
public final class ThreadLocals {
    private static final ThreadLocal<List<long[]>> TRACE = ThreadLocal.withInitial(ArrayList::new);

    private ThreadLocals() {}

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try {
            service.serve(
                    2_000, request -> pool.submit(() -> handle(service.fixed)).get());
        } finally {
            pool.shutdown();
        }
    }

    private static void handle(boolean cleanUp) {
        try {
            for (int step = 0; step < 10; step++) {
                trace();
            }
        } finally {
            if (cleanUp) {
                TRACE.remove();
            }
        }
    }

    private static void trace() {
        TRACE.get().add(new long[250]);
    }
}
