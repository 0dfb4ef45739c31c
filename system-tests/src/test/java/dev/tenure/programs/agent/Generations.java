package dev.tenure.programs.agent;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Allocates at a steady rate: garbage, objects that a ring keeps for 60 MB of allocation, and some for good. It paces
 * itself, so that collections come no faster than a loaded machine can look at them.
 */
public final class Generations {
    private static final int STEPS = 100_000;
    private static final int RING = 10_000;

    static volatile Object sink;

    private Generations() {}

    public static void main(String[] args) {
        byte[][] ring = new byte[RING][];
        List<byte[]> kept = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            sink = garbage();
            ring[step % RING] = cached();
            if (step % 10 == 0) {
                kept.add(permanent());
            }
            if (step % 200 == 0) {
                LockSupport.parkNanos(1_000_000);
            }
        }
        if (args.length > 0) {
            // Ends with an empty eden, so that no collection comes while the JVM exits, after the recording.
            for (long before = collections(); collections() == before; ) {
                sink = garbage();
            }
        }
        System.out.println(kept.size() + ring.length);
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().contains("Concurrent"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    static Object garbage() {
        return new long[512];
    }

    static byte[] cached() {
        return new byte[2_000];
    }

    static byte[] permanent() {
        return new byte[1_000];
    }
}
