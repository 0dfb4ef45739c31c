package workloads;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The same small requests on any number of threads. Each yields once, so virtual ones are all alive together. */
final class ThreadsWorkload implements Workload {
    private static final int REQUESTS_PER_STEP = 100_000;

    private final ObjectMapper mapper = new ObjectMapper();
    private final ExecutorService threads;
    private final int tasks;

    private ThreadsWorkload(ExecutorService threads, int tasks) {
        this.threads = threads;
        this.tasks = tasks;
    }

    static ThreadsWorkload onPlatformThreads(int count) {
        return new ThreadsWorkload(Executors.newFixedThreadPool(count), count);
    }

    /** Needs JDK 21. */
    static ThreadsWorkload onVirtualThreads() throws ReflectiveOperationException {
        Object threads =
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        return new ThreadsWorkload((ExecutorService) threads, REQUESTS_PER_STEP);
    }

    @Override
    public int steps() {
        return 8;
    }

    @Override
    public long step(int index) throws Exception {
        List<Callable<Long>> batch = new ArrayList<>();
        for (int task = 0; task < tasks; task++) {
            int first = task;
            batch.add(() -> serve(first));
        }
        long digest = 0;
        for (Future<Long> served : threads.invokeAll(batch)) {
            digest += served.get();
        }
        return digest;
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private long serve(int first) throws Exception {
        Thread.yield();
        long digest = 0;
        for (int request = first; request < REQUESTS_PER_STEP; request += tasks) {
            String order = mapper.writeValueAsString(Map.of("id", request, "items", List.of("a" + request, "b", "c")));
            JsonNode parsed = mapper.readTree(order);
            digest += parsed.get("id").asLong()
                    + parsed.get("items").get(0).asText().length();
        }
        return digest;
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
