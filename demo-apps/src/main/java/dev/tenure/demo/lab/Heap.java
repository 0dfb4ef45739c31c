package dev.tenure.demo.lab;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import java.util.List;

/** The heap, as the JVM's management beans show it. */
final class Heap {
    static final int KB = 1024;
    static final int MB = 1024 * KB;

    /** The header of an array, with compressed class pointers. */
    static final int HEADER = 16;

    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();
    private static final List<String> NAMES = Arrays.asList("Serial", "Parallel", "G1", "CMS");
    private static final List<String> YOUNG = Arrays.asList("Copy", "PS Scavenge", "G1 Young Generation", "ParNew");
    private static final List<String> FULL =
            Arrays.asList("MarkSweepCompact", "PS MarkSweep", "G1 Old Generation", "ConcurrentMarkSweep");

    /** An object that is stored here is really allocated, whatever the compiler knows about it. */
    static volatile Object sink;

    private Heap() {}

    static String collector() {
        for (GarbageCollectorMXBean bean : COLLECTORS) {
            if (YOUNG.contains(bean.getName())) {
                return NAMES.get(YOUNG.indexOf(bean.getName()));
            }
        }
        return COLLECTORS.get(0).getName().split(" ")[0];
    }

    static void requireCollector(String name) {
        if (!collector().equals(name)) {
            throw Report.notApplicable("The claim is about " + name + ", and this JVM runs " + collector() + ".");
        }
    }

    static boolean hasEden() {
        return NAMES.contains(collector());
    }

    static MemoryUsage eden() {
        return pool("Eden").getUsage();
    }

    /** The one of the two survivor spaces that is in use. */
    static MemoryUsage survivor() {
        return pool("Survivor").getUsage();
    }

    static MemoryUsage old() {
        return oldPool().getUsage();
    }

    static MemoryPoolMXBean oldPool() {
        return pool(collector().equals("Serial") ? "Tenured" : "Old Gen");
    }

    static MemoryPoolMXBean pool(String word) {
        for (MemoryPoolMXBean pool : POOLS) {
            if (pool.getName().contains(word)) {
                return pool;
            }
        }
        throw Report.notApplicable(collector() + " has no " + word + " space.");
    }

    static long youngCollections() {
        return count(YOUNG);
    }

    static long fullCollections() {
        return count(FULL);
    }

    static long collections() {
        return youngCollections() + fullCollections();
    }

    /** The bytes that are left after a full collection. */
    static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Allocates garbage until the JVM collects. */
    static void fillEden() {
        pool("Eden");
        for (long before = collections(); collections() == before; ) {
            sink = new byte[16 * KB];
            sink = null;
        }
    }

    /** Makes arrays of one size, headers included, that add up to so many bytes. */
    static byte[][] pieces(int bytes, int size) {
        byte[][] pieces = new byte[bytes / size][];
        for (int i = 0; i < pieces.length; i++) {
            pieces[i] = new byte[size - HEADER];
        }
        return pieces;
    }

    private static long count(List<String> names) {
        long count = 0;
        for (int i = 0; i < COLLECTORS.size(); i++) {
            count += names.contains(COLLECTORS.get(i).getName())
                    ? COLLECTORS.get(i).getCollectionCount()
                    : 0;
        }
        return count;
    }
}
