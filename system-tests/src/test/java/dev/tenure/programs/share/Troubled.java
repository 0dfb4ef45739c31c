package dev.tenure.programs.share;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Gives a heap of 64 MB the trouble that the argument names. It is in Java 8, so that any JDK can run it. */
public final class Troubled {
    static volatile Object sink;

    private Troubled() {}

    public static void main(String[] args) throws IOException {
        Map<String, Runnable> troubles = new HashMap<>();
        troubles.put("healthy", Troubled::idle);
        troubles.put("exhausted", Troubled::exhaust);
        troubles.put("filling", () -> fill(Integer.MAX_VALUE));
        troubles.put("warming", () -> fill(8));
        troubles.put("humongous", Troubled::allocateHumongous);
        troubles.put("explicit", Troubled::collect);
        troubles.put("waiting", Troubled::collect);
        troubles.put("classes", Troubled::defineClasses);
        troubles.put("premature", () -> churn(8_000, 400_000));
        troubles.put("crowded", () -> churn(36_000, 1_500_000));
        troubles.get(args[0]).run();
        if (args[0].equals("waiting")) {
            System.out.println("collected");
            System.in.read();
        }
    }

    private static void idle() {
        for (int i = 0; i < 200_000; i++) {
            sink = new byte[1_000];
            LockSupport.parkNanos(i % 500 == 0 ? 1_000_000 : 0);
        }
    }

    private static void exhaust() {
        try {
            leak();
        } catch (OutOfMemoryError e) {
            System.out.println("ran out");
        }
    }

    private static void allocateHumongous() {
        for (int i = 0; i < 400; i++) {
            sink = new byte[3 << 20];
        }
    }

    private static void collect() {
        for (int i = 0; i < 10; i++) {
            sink = new byte[100_000];
            System.gc();
        }
    }

    private static void leak() {
        for (List<byte[]> kept = new ArrayList<>(); ; ) {
            sink = new byte[1_000];
            kept.add(new byte[10_000]);
            sink = kept.get(kept.size() - 1);
        }
    }

    /** Keeps 1.5 MB more in each of its first rounds. The rounds are of equal length, however busy the machine is. */
    private static void fill(int growingRounds) {
        List<long[]> kept = new ArrayList<>();
        long start = System.nanoTime();
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 1_500; i++) {
                sink = new byte[4_000];
                if (round < growingRounds) {
                    kept.add(new long[125]);
                }
            }
            System.gc();
            LockSupport.parkNanos(start + (round + 1) * 100_000_000L - System.nanoTime());
        }
        sink = kept;
    }

    private static void defineClasses() {
        for (int i = 0; i < 3_000; i++) {
            sink = Proxy.newProxyInstance(
                    new ClassLoader(null) {}, new Class<?>[] {List.class}, (proxy, method, arguments) -> null);
        }
    }

    private static void churn(int live, int count) {
        byte[][] ring = new byte[live][];
        for (int i = 0; i < count; i++) {
            ring[i % live] = new byte[1_000];
        }
        sink = ring;
    }
}
