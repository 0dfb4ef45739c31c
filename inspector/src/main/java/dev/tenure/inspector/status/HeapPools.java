package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Counters;
import dev.tenure.inspector.status.Pool.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heap's pools as the JVM's own MXBeans would give them, put together from its counters and its heap summary. */
final class HeapPools {
    private static final String YOUNG = "sun.gc.generation.0.";
    private static final String OLD = "sun.gc.generation.1.";

    private HeapPools() {}

    /** @param current the pools of {@link HeapInfo}; none when the JVM was not attached to */
    static List<Pool> of(@Nullable Collector collector, Counters counters, List<Pool> current, Flags flags) {
        if (collector == null || !counters.shared()) {
            return current.stream().map(pool -> limited(pool, collector, flags)).toList();
        }
        List<Pool> counted = counted(collector, counters);
        if (collector == Collector.G1 || current.isEmpty()) {
            return counted;
        }
        if (current.size() < counted.size()) {
            // Generational ZGC tells only the whole heap, but between collections only young changes.
            Pool old = counted.get(counted.size() - 1);
            long used = Math.max(0, current.get(0).used() - old.used());
            long committed = Math.max(used, current.get(0).committedBytes() - old.committedBytes());
            return List.of(new Pool("Young", Role.EDEN, used, committed, null), old);
        }
        List<Pool> pools = new ArrayList<>();
        for (int i = 0; i < counted.size(); i++) {
            pools.add(withMax(current.get(i), counted.get(i).maxBytes()));
        }
        return pools;
    }

    /** The most that the whole heap can grow to. */
    static @Nullable Long max(@Nullable Collector collector, Counters counters, Flags flags) {
        if (collector == null || !counters.shared()) {
            return flags.limit("MaxHeapSize");
        }
        return switch (collector) {
            case SERIAL, PARALLEL, CMS -> size(counters, YOUNG + "maxCapacity") + size(counters, OLD + "maxCapacity");
            default -> size(counters, OLD + "maxCapacity");
        };
    }

    private static List<Pool> counted(Collector collector, Counters counters) {
        Pool eden = space(counters, YOUNG + "space.0.", "Eden", Role.EDEN);
        Pool first = space(counters, YOUNG + "space.1.", "Survivor 0", Role.SURVIVOR);
        Pool second = space(counters, YOUNG + "space.2.", "Survivor 1", Role.SURVIVOR);
        Pool old = space(counters, OLD + "space.0.", "Old", Role.OLD);
        return switch (collector) {
            case SERIAL, CMS -> List.of(eden, first, second, old);
            case PARALLEL -> {
                // The spaces trade room, and each counter claims the most that its space could ever get.
                long room = size(counters, YOUNG + "maxCapacity") - first.committedBytes() - second.committedBytes();
                yield List.of(
                        withMax(eden, room),
                        withMax(first, first.committedBytes()),
                        withMax(second, second.committedBytes()),
                        old);
            }
            case G1 ->
                List.of(
                        withMax(eden, null),
                        withMax(space(counters, YOUNG + "space.2.", "Survivor", Role.SURVIVOR), null),
                        old);
            case ZGC, SHENANDOAH, EPSILON ->
                counters.number(YOUNG + "spaces") == 0
                        ? List.of(space(counters, OLD + "space.0.", "Heap", Role.HEAP))
                        : List.of(
                                withMax(space(counters, YOUNG + "space.0.", "Young", Role.EDEN), null),
                                withMax(old, null));
        };
    }

    private static Pool space(Counters counters, String prefix, String name, Role role) {
        return new Pool(
                name,
                role,
                counters.number(prefix + "used"),
                size(counters, prefix + "capacity"),
                size(counters, prefix + "maxCapacity"));
    }

    /** G1 pads capacities by a few bytes, so that jstat never divides by zero. */
    private static long size(Counters counters, String name) {
        return counters.number(name) & -1024L;
    }

    private static Pool limited(Pool pool, @Nullable Collector collector, Flags flags) {
        Long heap = flags.limit("MaxHeapSize");
        Long young = flags.limit("MaxNewSize");
        if (pool.role() == Role.HEAP || (pool.role() == Role.OLD && collector == Collector.G1)) {
            return withMax(pool, heap);
        }
        return pool.role() == Role.OLD && heap != null && young != null ? withMax(pool, heap - young) : pool;
    }

    private static Pool withMax(Pool pool, @Nullable Long max) {
        return new Pool(pool.name(), pool.role(), pool.usedBytes(), pool.committedBytes(), max);
    }
}
