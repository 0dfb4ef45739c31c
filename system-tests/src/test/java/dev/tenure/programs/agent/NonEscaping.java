package dev.tenure.programs.agent;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Makes objects that C2 removes, until it does, and then prints the bytes that ten million more really took. */
public final class NonEscaping {
    private static final int ROUND = 10_000_000;

    private record Point(int x, int y) {}

    static volatile long sink;

    private NonEscaping() {}

    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long bytes = Long.MAX_VALUE;
        int rounds = 0;
        for (; rounds < 100 && (rounds < 10 || bytes > ROUND); rounds++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < ROUND / 1_000; i++) {
                sink = distances(i);
            }
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        System.out.println(bytes + " " + (long) rounds * ROUND);
    }

    static long distances(int seed) {
        long sum = 0;
        for (int i = 0; i < 1_000; i++) {
            Point point = new Point(i, seed);
            int[] pair = {point.x(), point.y()};
            sum += (long) pair[0] * pair[1];
        }
        return sum;
    }
}
