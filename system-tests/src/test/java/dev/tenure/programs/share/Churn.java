package dev.tenure.programs.share;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Allocates 300 MB, keeps a quarter of it for a while, and prints what the JVM counted. It runs on JDK 8. */
public final class Churn {
    static volatile Object sink;

    private Churn() {}

    public static void main(String[] args) {
        byte[][] kept = new byte[14_000][];
        for (int i = 0; i < 300_000; i++) {
            byte[] block = new byte[1_032];
            sink = block;
            if (i % 4 == 0) {
                kept[i / 4 % kept.length] = block;
            }
            if (i == 150_000) {
                System.gc();
            }
        }
        // Leaves an empty eden, so that no collection comes after the counts are read.
        System.gc();
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(bean.getName() + "=" + bean.getCollectionCount());
        }
        sink = kept;
    }
}
