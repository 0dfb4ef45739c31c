package dev.tenure.demo.lab;

import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

/**
 * The collector starts from roots, and keeps what it can reach from them. Here each object hangs on one root alone. A
 * weak reference tells whether it is still there, without holding it.
 */
public final class GcRoots {
    private static Object field;
    private static WeakReference<Object> probe;

    static void staticField() {
        field = watched(new Object());
        look("static field holds");
        field = null;
    }

    static int liveFrame() {
        Object local = watched(new Object());
        look("live frame holds");
        return local.hashCode();
    }

    /** The program has no name for this object. The frame keeps it only to unlock it. */
    static void heldMonitor() {
        synchronized (watched(new Object())) {
            look("held monitor holds");
        }
    }

    /** The object is a field of a thread's task, and nothing here refers to either. */
    static void runningThread() throws InterruptedException {
        Semaphore finish = new Semaphore(0);
        Thread thread = new Thread(new Runnable() {
            final Object payload = watched(new Object());

            @Override
            public void run() {
                finish.acquireUninterruptibly();
            }
        });
        thread.start();
        WeakReference<Thread> weakly = new WeakReference<>(thread);
        thread = null;
        look("running thread holds");
        thread = weakly.get();
        finish.release();
        thread.join();
    }

    public static void main(String[] args) throws InterruptedException {
        staticField();
        look("static field let go");
        liveFrame();
        look("live frame let go");
        heldMonitor();
        look("held monitor let go");
        runningThread();
        // The JVM drops a thread a moment after join() has returned.
        for (int i = 0; i < 100 && probe.get() != null; i++) {
            Thread.sleep(10);
            System.gc();
        }
        look("running thread let go");
    }

    private static Object watched(Object object) {
        probe = new WeakReference<>(object);
        return object;
    }

    private static void look(String when) {
        System.gc();
        Report.say(when, probe.get() == null ? "freed" : "alive");
    }
}
