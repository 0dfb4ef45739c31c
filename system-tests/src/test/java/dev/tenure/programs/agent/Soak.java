package dev.tenure.programs.agent;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads a class afresh, runs it and drops its loader, again and again, among garbage and a large live set. Ten times
 * it collects, and prints its live heap, its resident memory, its threads and the dropped loaders that still live.
 */
public final class Soak {
    static volatile Object sink;

    private Soak() {}

    public static void main(String[] args) throws Exception {
        URL[] path = {Soak.class.getProtectionDomain().getCodeSource().getLocation()};
        long tenth = Duration.ofSeconds(Long.parseLong(args[0])).toNanos() / 10;
        List<WeakReference<ClassLoader>> dropped = new ArrayList<>();
        byte[][] live = new byte[50_000][];
        Arrays.setAll(live, i -> new byte[1_000]);
        for (int look = 0, next = 0; look < 10; look++) {
            for (long start = System.nanoTime(); System.nanoTime() - start < tenth; ) {
                try (URLClassLoader loader = new URLClassLoader(path, null)) {
                    ((Runnable) loader.loadClass(Awkward.class.getName() + "$Plugin")
                                    .getConstructor()
                                    .newInstance())
                            .run();
                    dropped.add(new WeakReference<>(loader));
                }
                for (int i = 0; i < 2_000; i++, next = (next + 1) % live.length) {
                    live[next] = new byte[1_000];
                }
                LockSupport.parkNanos(100_000_000);
            }
            // The agent holds a stack's classes until it has written them.
            LockSupport.parkNanos(2_000_000_000);
            System.gc();
            dropped.removeIf(loader -> loader.refersTo(null));
            String status = Files.readString(Path.of("/proc/self/status"));
            System.out.println(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() + " "
                            + 1024 * Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) + " "
                            + ManagementFactory.getThreadMXBean().getThreadCount() + " " + dropped.size());
        }
        sink = live;
    }
}
