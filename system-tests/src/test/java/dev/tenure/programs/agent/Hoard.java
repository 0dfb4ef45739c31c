package dev.tenure.programs.agent;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.locks.LockSupport;

/** Keeps 250 MB from thousands of different stacks, and prints the live heap. */
public final class Hoard {
    private static final byte[][] KEPT = new byte[250_000][];

    private Hoard() {}

    public static void main(String[] args) {
        for (int i = 0; i < KEPT.length; i++) {
            KEPT[i] = descend(i, 18);
            if (i % 50 == 0) {
                LockSupport.parkNanos(200_000);
            }
        }
        // What waits to be written is not held for long.
        long live = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            LockSupport.parkNanos(200_000_000);
            System.gc();
            live = Math.min(
                    live,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        System.out.println(live);
    }

    /** Each number takes its own way down. */
    private static byte[] descend(int way, int depth) {
        if (depth == 0) {
            return keep();
        }
        if (way % 2 == 0) {
            return descend(way / 2, depth - 1);
        }
        return descend(way >> 1, depth - 1);
    }

    static byte[] keep() {
        return new byte[984];
    }
}
