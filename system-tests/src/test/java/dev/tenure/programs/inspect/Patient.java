package dev.tenure.programs.inspect;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** Idles, and does what each line of its input says. It is in Java 8, so that the tests can compile it for any JDK. */
public final class Patient {
    public static final String ODD_NAME = "odd \"name\"\n\u001b[2J";

    private static final List<Object> KEPT = new ArrayList<>();
    private static volatile Object sink;
    private static volatile boolean working;

    static final class Marker {}

    private Patient() {}

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 150_000; i++) {
            sink = new byte[1000];
            if (i % 100 == 0) {
                KEPT.add(sink);
            }
        }
        beans();
        // With eden empty, looking at this JVM starts no collection, whatever sizes the machine gave it.
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        for (long before = collections(collectors); collections(collectors) == before; ) {
            sink = new byte[1000];
        }
        System.out.println("ready");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            String answer = obey(words[1]);
            System.out.println(words[0] + " " + answer + " done " + words[0]);
        }
    }

    private static long collections(List<GarbageCollectorMXBean> collectors) {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    private static String obey(String order) throws Exception {
        if (order.equals("beans")) {
            return beans();
        } else if (order.equals("mark")) {
            for (int i = 0; i < 1234; i++) {
                KEPT.add(new Marker());
                KEPT.add(("interned " + KEPT.size()).intern());
            }
        } else if (order.equals("buffer")) {
            KEPT.add(ByteBuffer.allocateDirect(3 << 20));
        } else if (order.equals("deadlock")) {
            deadlock();
        } else if (order.equals("spin")) {
            working = true;
            start("spinner", Patient::spin);
        } else if (order.equals("creep")) {
            working = true;
            start("creeper", Patient::creep);
        } else if (order.equals("churn")) {
            working = true;
            start("churner", Patient::churn);
        } else if (order.equals("burst")) {
            Object[] ring = new Object[20_000];
            for (int i = 0; i < 100_000; i++) {
                step(ring, i % ring.length);
            }
        } else if (order.equals("offset")) {
            return offsetAfterAllocation();
        } else if (order.equals("rest")) {
            working = false;
        } else if (order.equals("gc")) {
            System.gc();
        }
        return "";
    }

    private static String beans() {
        StringBuilder line = new StringBuilder();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage usage = pool.getUsage();
            line.append(
                    pool.getName() + "=" + usage.getUsed() + "," + usage.getCommitted() + "," + usage.getMax() + ";");
        }
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            line.append("gc " + collector.getName() + "=" + collector.getCollectionCount() + ";");
        }
        line.append("threads=" + ManagementFactory.getThreadMXBean().getThreadCount() + ";");
        return line.toString();
    }

    private static void spin() {
        while (working) {
            sink = ODD_NAME;
        }
    }

    private static void creep() {
        while (working) {
            KEPT.add(new Marker());
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Keeps each block long enough to be promoted. */
    private static void churn() {
        Object[] ring = new Object[20_000];
        for (int i = 0; working; i = (i + 1) % ring.length) {
            step(ring, i);
            if (i % 100 == 0) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    private static void step(Object[] ring, int slot) {
        ring[slot] = new long[128];
    }

    /** Where a call that follows an allocation lies in the bytecode that runs now: a probe moves it along. */
    private static String offsetAfterAllocation() throws ReflectiveOperationException {
        sink = new long[1];
        Class<?> walker = Class.forName("java.lang.StackWalker");
        List<Object> frames = new ArrayList<>();
        Consumer<Object> collect = frames::add;
        walker.getMethod("forEach", Consumer.class)
                .invoke(walker.getMethod("getInstance").invoke(null), collect);
        return Class.forName("java.lang.StackWalker$StackFrame")
                .getMethod("getByteCodeIndex")
                .invoke(frames.get(0))
                .toString();
    }

    private static void deadlock() throws InterruptedException {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch bothHold = new CountDownLatch(2);
        start(ODD_NAME, () -> {
            synchronized (monitor) {
                meet(bothHold);
                lock.lock();
            }
        });
        start("second", () -> {
            lock.lock();
            meet(bothHold);
            synchronized (monitor) {
                lock.unlock();
            }
        });
        while (ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null) {
            Thread.sleep(5);
        }
    }

    private static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) {
            sink = latch;
        }
    }

    private static void start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
