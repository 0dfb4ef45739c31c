package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;

/**
 * An OutOfMemoryError ends the thread that does not catch it, and no other. But the heap is shared: the others gain
 * only what nothing but the dead thread could reach.
 *
 * <p>Run with {@code -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m}, with no argument and with {@code static}.
 */
public final class OneThreadFails {
    private static final List<byte[]> SHARED = new ArrayList<>();
    private static volatile boolean workerFailed;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            List<byte[]> list = args.length == 0 ? new ArrayList<>() : SHARED;
            list.add(new byte[8 << 20]);
            list.add(new byte[8 << 20]);
        });
        worker.setUncaughtExceptionHandler((thread, error) -> workerFailed = error instanceof OutOfMemoryError);
        worker.start();
        worker.join();
        Report.say("worker failed", workerFailed);
        try {
            SHARED.add(new byte[8 << 20]);
            Report.say("main failed", false);
        } catch (OutOfMemoryError e) {
            Report.say("main failed", true);
        }
    }
}
