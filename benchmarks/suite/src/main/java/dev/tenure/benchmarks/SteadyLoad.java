package dev.tenure.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * Runs the Jackson workload's steps on command. {@code work} runs them until the next line, {@code time} times a few,
 * and {@code levels} collects and prints the threads and the metaspace in use.
 */
final class SteadyLoad {
    private static final int TIMED_STEPS = 10;

    private SteadyLoad() {}

    public static void main(String[] args) throws Exception {
        Class<?> type = Class.forName("workloads.JacksonWorkload");
        Constructor<?> constructor = type.getDeclaredConstructor();
        Method step = type.getMethod("step", int.class);
        constructor.setAccessible(true);
        step.setAccessible(true);
        Object workload = constructor.newInstance();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            if (order.equals("levels")) {
                System.gc();
                System.gc();
                System.out.println("= " + ManagementFactory.getThreadMXBean().getThreadCount() + " " + metaspace());
            } else if (order.equals("time")) {
                long start = System.nanoTime();
                for (int i = 0; i < TIMED_STEPS; i++) {
                    step.invoke(workload, i);
                }
                System.out.println("= " + (System.nanoTime() - start));
            } else {
                while (!orders.ready()) {
                    step.invoke(workload, 0);
                }
            }
        }
    }

    private static long metaspace() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
