package dev.tenure.demo.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Each thread reserves address space for its whole stack. A 32-bit process soon ran out of it. A 64-bit one does only
 * under a limit, so the experiment sets one, and it stops at 200 threads whatever happens.
 *
 * <p>Run after {@code ulimit -v 1500000}, with {@code -Xmx32m -XX:CompressedClassSpaceSize=16m}, and with {@code
 * -Xss8m} and {@code -Xss32m}.
 */
public final class ManyThreads {
    public static void main(String[] args) throws InterruptedException {
        Semaphore done = new Semaphore(0);
        List<Thread> threads = new ArrayList<>();
        String error = "none";
        try {
            while (threads.size() < 200) {
                Thread thread = new Thread(done::acquireUninterruptibly);
                thread.start();
                threads.add(thread);
            }
        } catch (Error e) {
            error = e.toString();
        }
        done.release(threads.size());
        for (Thread thread : threads) {
            thread.join();
        }
        Report.say("threads", threads.size());
        Report.say("error", error);
    }
}
