package dev.tenure.agent.footprint;

import dev.tenure.agent.AgentException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of the application's heap is free, as far as can be told without a collection. */
final class HeapRoom {
    /** The part of the heap that a collector with regions needs for copying, or loses at the ends of regions. */
    private static final int RESERVE_DIVISOR = 20;

    /** So little fits in a survivor space, and so does not need room in old. */
    private static final long SMALL_TABLES = 512 << 10;

    private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();
    private final @Nullable MemoryPoolMXBean eden = named("Eden Space");

    /** Only Serial and Parallel have one: the others' old generation can take the whole heap. */
    private final @Nullable MemoryPoolMXBean fixedOld = named("Tenured Gen", "PS Old Gen");

    private @Nullable MemoryPoolMXBean named(String... endings) {
        for (MemoryPoolMXBean pool : pools) {
            for (String ending : endings) {
                if (pool.getName().endsWith(ending)) {
                    return pool;
                }
            }
        }
        return null;
    }

    /**
     * What a walk's tables may take: a quarter of what is free even if all of eden is live, as it is when old is full.
     * Nor may they fill old when they are promoted, which would cost a full collection.
     */
    long forTables() {
        long free = free(eden == null ? 0 : eden.getUsage().getUsed());
        long quarter = Math.max(free / 4, Math.min(SMALL_TABLES, afterCollection() / 16));
        return fixedOld == null ? quarter : Math.min(quarter, Math.max(SMALL_TABLES, freeIn(fixedOld) / 4));
    }

    /** What is free if eden holds only garbage, beside what its last collection had to leave there. */
    long afterCollection() {
        MemoryUsage left = eden == null ? null : eden.getCollectionUsage();
        return free(left == null ? 0 : left.getUsed());
    }

    void require(long bytes) {
        if (afterCollection() < bytes) {
            throw new AgentException("its heap is too full to do this safely. Try again later, or raise -Xmx.");
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private long free(long liveInEden) {
        if (fixedOld != null && eden != null) {
            // Nothing can be allocated in the survivor spaces, so they do not count.
            return freeIn(fixedOld) + eden.getUsage().getCommitted() - liveInEden;
        }
        long heap = Runtime.getRuntime().maxMemory();
        long free = heap - heap / RESERVE_DIVISOR - liveInEden;
        for (MemoryPoolMXBean pool : pools) {
            free -= pool == eden ? 0 : pool.getUsage().getUsed();
        }
        return free;
    }

    private static long freeIn(MemoryPoolMXBean pool) {
        MemoryUsage usage = pool.getUsage();
        return usage.getMax() - usage.getUsed();
    }
}
