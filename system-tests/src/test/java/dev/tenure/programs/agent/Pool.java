package dev.tenure.programs.agent;

import java.util.concurrent.locks.LockSupport;

/** Like a server that is already running: many threads allocate steadily, each under a deep stack. */
public final class Pool {
    private static final int THREADS = 20;
    private static final int FRAMES = 200;

    static volatile Object sink;

    private Pool() {}

    public static void main(String[] args) {
        for (int i = 0; i < THREADS; i++) {
            new Thread(() -> serve(FRAMES)).start();
        }
        System.out.println("running");
    }

    private static void serve(int frames) {
        if (frames > 0) {
            serve(frames - 1);
        }
        while (true) {
            for (int i = 0; i < 400; i++) {
                sink = new byte[200];
            }
            LockSupport.parkNanos(10_000_000);
        }
    }
}
