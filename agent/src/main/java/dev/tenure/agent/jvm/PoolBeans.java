package dev.tenure.agent.jvm;

import dev.tenure.recording.event.Pool;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory pools, in a fixed order. */
public final class PoolBeans {
    private final List<MemoryPoolMXBean> beans = Management.pools();
    private final List<String> names = new ArrayList<>();

    public PoolBeans() {
        for (MemoryPoolMXBean bean : beans) {
            names.add(bean.getName());
        }
    }

    public List<String> names() {
        return List.copyOf(names);
    }

    /** The first pool whose name has one of these words. */
    public @Nullable MemoryPoolMXBean named(String... words) {
        for (MemoryPoolMXBean bean : beans) {
            for (String word : words) {
                if (bean.getName().contains(word)) {
                    return bean;
                }
            }
        }
        return null;
    }

    List<Pool> read() {
        List<Pool> pools = new ArrayList<>();
        for (MemoryPoolMXBean bean : beans) {
            pools.add(read(bean));
        }
        return pools;
    }

    public List<Pool> inOrder(Map<String, MemoryUsage> byName) {
        List<Pool> pools = new ArrayList<>();
        for (String name : names) {
            pools.add(pool(byName.get(name)));
        }
        return pools;
    }

    public static Pool read(MemoryPoolMXBean bean) {
        try {
            return pool(bean.getUsage());
        } catch (IllegalArgumentException | InternalError e) {
            // A pool that is read while it changes may report more used than committed, which MemoryUsage refuses.
            return Pool.UNKNOWN;
        }
    }

    private static Pool pool(@Nullable MemoryUsage usage) {
        return usage == null ? Pool.UNKNOWN : new Pool(usage.getUsed(), usage.getCommitted(), usage.getMax());
    }
}
