package dev.tenure.programs.agent;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Ends as its argument says. */
public final class Ending {
    static volatile Object sink;

    private Ending() {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "at-once" -> System.out.println("ran");
            case "echo" -> {
                System.out.println(
                        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine());
                System.err.println("to stderr");
                System.exit(42);
            }
            case "guarded" -> guarded();
            case "out-of-memory" -> fillHeap();
            case "recover" -> {
                int recovered = 0;
                while (recovered < 5) {
                    try {
                        fillHeap();
                    } catch (OutOfMemoryError e) {
                        recovered++;
                    }
                }
                System.out.println("recovered " + recovered + " times");
            }
            default -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
                System.out.println("running");
                while (true) {
                    sink = new byte[100_000];
                    LockSupport.parkNanos(100_000);
                }
            }
        }
    }

    @SuppressWarnings("removal")
    private static void guarded() {
        System.setSecurityManager(new SecurityManager());
        Generations.main(new String[0]);
    }

    private static void fillHeap() {
        List<byte[]> leak = new ArrayList<>();
        while (leak.add(new byte[20_000])) {
            LockSupport.parkNanos(50_000);
        }
    }
}
