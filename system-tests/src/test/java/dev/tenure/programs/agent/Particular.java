package dev.tenure.programs.agent;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.Arrays;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;

/** Chooses in {@code main} the settings that the JDK reads only once, and prints whether each took effect. */
public final class Particular {
    private Particular() {}

    @SuppressWarnings("UnusedVariable")
    public static void main(String[] args) throws Exception {
        System.setProperty("java.net.preferIPv4Stack", "true");
        System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
        System.setProperty("user.timezone", "Asia/Kathmandu");

        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.INET6)) {
            System.out.println("IPv6 is on");
        } catch (UnsupportedOperationException e) {
            System.out.println("IPv4 alone");
        }
        // Only the legacy algorithm puts up with a comparator like this one.
        Random random = new Random(1);
        Integer[] numbers = new Integer[100_000];
        Arrays.setAll(numbers, i -> i);
        Arrays.sort(numbers, (left, right) -> random.nextInt(3) - 1);
        System.out.println("sorted");
        System.out.println("parallelism " + ForkJoinPool.getCommonPoolParallelism());
        System.out.println(TimeZone.getDefault().getID());
        System.out.println("direct "
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .filter(pool -> pool.getName().equals("direct"))
                        .mapToLong(BufferPoolMXBean::getTotalCapacity)
                        .sum());
    }
}
