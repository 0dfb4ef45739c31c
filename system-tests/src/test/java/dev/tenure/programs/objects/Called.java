package dev.tenure.programs.objects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Calls methods a known number of times, in all the ways that a probe can get wrong. */
public final class Called {
    static volatile Object sink;

    private Called() {}

    public static final class Work implements Supplier<String> {
        static long fib(int n) {
            return n < 2 ? n : fib(n - 1) + fib(n - 2);
        }

        static void hot() {}

        @SuppressWarnings("InfiniteRecursion") // it ends by throwing
        static void fails(int depth) {
            if (depth == 1) {
                throw new IllegalStateException();
            }
            fails(depth - 1);
        }

        static void parks(int depth) throws InterruptedException {
            if (depth > 1) {
                parks(depth - 1);
            } else {
                Thread.sleep(5);
            }
        }

        static void overloaded(int n) {
            overloaded((long) n);
        }

        static void overloaded(long n) {}

        static void overflows() {
            if (sink != Work.class) {
                overflows();
            }
        }

        static void allocates() {
            sink = new byte[4096 - 16];
        }

        static void never() {}

        /** It has a bridge. */
        @Override
        public String get() {
            return "";
        }
    }

    public static class Base {
        Base(int n) {
            if (n % 3 == 0) {
                throw new IllegalArgumentException();
            }
        }
    }

    public static final class Built extends Base {
        Built(int n) {
            super(n + new Object().hashCode() * Integer.signum(n >> 31));
            if (n % 3 == 1) {
                throw new IllegalArgumentException();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Work.fib(20));
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            threads.add(new Thread(Called::heat));
            threads.get(i).start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        int caught = 0;
        for (int i = 0; i < 300; i++) {
            Work.overloaded(i);
            sink = ((Supplier<String>) new Work()).get();
            new HashMap<Integer, Integer>().putIfAbsent(i, i);
            try {
                Work.fails(3);
            } catch (IllegalStateException e) {
                caught++;
            }
            try {
                sink = new Built(i);
            } catch (IllegalArgumentException e) {
                caught++;
            }
        }
        try {
            Work.overflows();
        } catch (StackOverflowError e) {
            caught++;
        }
        System.out.println(caught);
        often();
        seldom();
        ExecutorService pool = Runtime.version().feature() >= 21
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newFixedThreadPool(50);
        for (int i = 0; i < 1_000; i++) {
            var unused = pool.submit(() -> {
                Work.parks(4);
                return null;
            });
        }
        pool.shutdown();
        System.out.println(pool.awaitTermination(3, TimeUnit.MINUTES));
    }

    private static void heat() {
        for (int i = 0; i < 1_000_000; i++) {
            Work.hot();
        }
    }

    private static void often() {
        for (int i = 0; i < 75_000; i++) {
            Work.allocates();
        }
    }

    private static void seldom() {
        for (int i = 0; i < 25_000; i++) {
            Work.allocates();
        }
    }
}
