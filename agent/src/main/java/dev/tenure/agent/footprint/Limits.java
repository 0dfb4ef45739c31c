package dev.tenure.agent.footprint;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.function.BooleanSupplier;

/** When a walk must stop: at the user's limits, and long before it could fill the application's heap. */
final class Limits {
    private final List<MemoryPoolMXBean> lasting = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
            .toList();
    private final long freeAtFirst = free();
    private final long maxObjects;
    private final long deadline;
    private final BooleanSupplier abandoned;

    Limits(long maxObjects, long maxMillis, BooleanSupplier abandoned) {
        this.maxObjects = maxObjects;
        this.abandoned = abandoned;
        deadline = System.nanoTime() + maxMillis * 1_000_000;
    }

    long maxObjects() {
        return maxObjects;
    }

    /** The most that the walk's own tables may take. */
    long tableBytes() {
        return freeAtFirst / 4;
    }

    /** The limit that has been reached, or nothing. The walk also keeps alive what the application drops meanwhile. */
    String reached() {
        if (System.nanoTime() - deadline > 0 || abandoned.getAsBoolean()) {
            return "time";
        }
        return free() < freeAtFirst / 2 ? "heap" : "";
    }

    private long free() {
        long free = Runtime.getRuntime().maxMemory();
        for (MemoryPoolMXBean pool : lasting) {
            free -= pool.getUsage().getUsed();
        }
        return free;
    }
}
