package dev.tenure.inspector.threads;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows which threads use the CPU. A thread dump stops the JVM, so one is taken only to learn a new name, and rarely. */
public final class BusyThreads {
    public record Busy(String name, double cpuPercent) {}

    private static final Duration BETWEEN_DUMPS = Duration.ofSeconds(10);

    private final Jvm jvm;
    private final @Nullable Connection connection;
    private final Map<Long, String> names = new HashMap<>();
    private CpuTimes last;
    private long nextDump = System.nanoTime();

    public BusyThreads(Jvm jvm, @Nullable Connection connection) {
        this.jvm = jvm;
        this.connection = connection;
        this.last = CpuTimes.of(jvm);
    }

    /** The busiest threads since the last call. */
    public List<Busy> next(int limit) {
        CpuTimes earlier = last;
        CpuTimes now = CpuTimes.of(jvm);
        last = now;
        Map<Long, Double> percents = new HashMap<>();
        for (long id : now.nanosById().keySet()) {
            percents.put(id, Objects.requireNonNullElse(now.percentSince(earlier, id), 0.0));
        }
        List<Map.Entry<Long, Double>> busiest = percents.entrySet().stream()
                .filter(thread -> thread.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(limit)
                .toList();
        boolean stranger = busiest.stream().anyMatch(thread -> !names.containsKey(thread.getKey()));
        if (stranger && connection != null && now.takenAt() - nextDump >= 0) {
            nextDump = now.takenAt() + BETWEEN_DUMPS.toNanos();
            names.clear();
            ThreadReport.dump(connection, false)
                    .threads()
                    .forEach(thread -> names.put(thread.nativeId(), thread.name()));
        }
        return busiest.stream()
                .map(thread ->
                        new Busy(names.getOrDefault(thread.getKey(), "thread " + thread.getKey()), thread.getValue()))
                .toList();
    }
}
