package dev.tenure.programs.agent;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogManager;

/** Does, in turn, each thing that an agent tends to break, and prints what it found. */
public final class Awkward {
    static volatile Object sink;
    static String secret = "field-secret";

    /** Chosen in {@code main}, which works only if nobody has touched logging before. */
    public static final class OwnLogManager extends LogManager {}

    /** Loaded by a loader of its own. */
    public static final class Plugin implements Runnable {
        @Override
        public void run() {
            Object[] kept = new Object[64];
            for (int i = 0; i < 100_000; i++) {
                kept[i % kept.length] = new byte[200];
            }
        }
    }

    private Awkward() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
        System.out.println("logging " + LogManager.getLogManager().getClass().getSimpleName());
        System.out.println("threads " + Thread.activeCount());
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("tenure"))
                .forEach(Thread::interrupt);
        int overflows = 0;
        for (int i = 0; i < 30; i++) {
            try {
                recurse();
            } catch (StackOverflowError e) {
                overflows++;
            }
        }
        System.out.println("overflows " + overflows);
        WeakReference<ClassLoader> loader = runPlugin();
        for (int i = 0; i < 600 && !loader.refersTo(null); i++) {
            System.gc();
            LockSupport.parkNanos(20_000_000);
        }
        System.out.println("unloaded " + loader.refersTo(null));
        Thread named = new Thread(Awkward::afterwards, "bad\u001b[2J\nname");
        named.start();
        named.join();
        afterwards();
    }

    @SuppressWarnings("InfiniteRecursion")
    static void recurse() {
        sink = new byte[1_000];
        recurse();
    }

    static WeakReference<ClassLoader> runPlugin() throws Exception {
        URL[] path = {Awkward.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            ((Runnable) loader.loadClass(Awkward.class.getName() + "$Plugin")
                            .getConstructor()
                            .newInstance())
                    .run();
            return new WeakReference<>(loader);
        }
    }

    /** 100 MB. */
    static void afterwards() {
        for (int i = 0; i < 102_400; i++) {
            sink = new byte[1_008];
        }
    }
}
