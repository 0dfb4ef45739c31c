package dev.tenure.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** An idle JVM to inspect. For each unit of its argument it has 500 classes, 50 threads and 20 MB of small objects. */
public final class Crowd {
    private static final List<Object> KEPT = new ArrayList<>();
    private static final int STACK_DEPTH = 30;

    private Crowd() {}

    /** Its copies get other digits in their names. */
    public static final class Member000000 {
        @Override
        public String toString() {
            return "member " + hashCode();
        }
    }

    private static final class Loader extends ClassLoader {
        Object instance(String template, int number) throws ReflectiveOperationException {
            byte[] bytes = template.replace("Member000000", "Member" + (100_000 + number))
                    .getBytes(ISO_8859_1);
            return defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException, InterruptedException {
        int units = Integer.parseInt(args[0]);
        String template;
        try (InputStream in = Crowd.class.getResourceAsStream("Crowd$Member000000.class")) {
            template = new String(in.readAllBytes(), ISO_8859_1);
        }
        CountDownLatch parked = new CountDownLatch(50 * units);
        for (int unit = 0; unit < units; unit++) {
            Loader loader = new Loader();
            for (int i = 0; i < 500; i++) {
                KEPT.add(loader.instance(template, 500 * unit + i));
                KEPT.add(("name " + (500 * unit + i)).intern());
            }
            for (int i = 0; i < 50; i++) {
                Thread thread = new Thread(() -> park(STACK_DEPTH, parked));
                thread.setDaemon(true);
                thread.start();
            }
            byte[][] rows = new byte[200_000][80];
            KEPT.add(rows);
        }
        parked.await();
        System.out.println("READY");
        System.in.read();
    }

    private static void park(int depth, CountDownLatch parked) {
        if (depth > 0) {
            park(depth - 1, parked);
        }
        parked.countDown();
        while (true) {
            LockSupport.park();
        }
    }
}
