package dev.tenure.inspector.status;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What only the MXBeans inside a JVM tell.
 *
 * @param threads those alive, the one that has allocated most first
 */
public record Beans(
        List<AfterGc> poolsAfterGc, List<Buffers> buffers, List<CollectorBean> collectors, List<Allocator> threads) {

    public record AfterGc(String name, long usedBytes) {}

    public record Buffers(String name, long count, long usedBytes) {}

    /** The time of ZGC's and Shenandoah's cycles is concurrent, and no pause. */
    public record CollectorBean(String name, long count, long millis, boolean concurrent) {}

    public record Allocator(String name, long id, long allocatedBytes) {}

    /** Each thread with what it has allocated since the earlier reading, the most first. */
    public List<Allocator> allocatedSince(Beans earlier) {
        Map<Long, Long> before = new HashMap<>();
        earlier.threads.forEach(thread -> before.put(thread.id, thread.allocatedBytes));
        return threads.stream()
                .map(now -> new Allocator(now.name, now.id, now.allocatedBytes - before.getOrDefault(now.id, 0L)))
                .sorted(Comparator.comparingLong(Allocator::allocatedBytes).reversed())
                .toList();
    }

    /** From the agent's answer: each row has a kind, a name and figures. */
    public static Beans of(List<List<String>> rows) {
        Beans beans = new Beans(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (List<String> row : rows) {
            String name = row.get(1);
            long first = Long.parseLong(row.get(2));
            long last = Long.parseLong(row.get(row.size() - 1));
            switch (row.get(0)) {
                case "pool" -> beans.poolsAfterGc.add(new AfterGc(name, first));
                case "buffers" -> beans.buffers.add(new Buffers(name, first, last));
                case "collector" -> beans.collectors.add(new CollectorBean(name, first, last, name.endsWith("Cycles")));
                case "thread" -> beans.threads.add(new Allocator(name, first, last));
                default -> {}
            }
        }
        beans.threads.sort(Comparator.comparingLong(Allocator::allocatedBytes).reversed());
        return beans;
    }
}
