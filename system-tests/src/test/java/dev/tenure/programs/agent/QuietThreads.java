package dev.tenure.programs.agent;

import java.util.concurrent.Phaser;

/** Like a server's pool: many threads each allocate a little between collections, which one busy thread brings on. */
public final class QuietThreads {
    private static final int THREADS = 100;
    private static final int ROUNDS = 100;

    /** Each of the two quiet methods allocates an array of 96 bytes in each round. */
    public static final long BYTES_EACH = 96L * THREADS * ROUNDS;

    static volatile Object sink;

    private QuietThreads() {}

    public static void main(String[] args) {
        Phaser rounds = new Phaser(THREADS + 1);
        for (int i = 0; i < THREADS; i++) {
            new Thread(() -> {
                        for (int round = 0; round < ROUNDS; round++) {
                            rounds.arriveAndAwaitAdvance();
                            first();
                            second();
                        }
                    })
                    .start();
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < 16_000; i++) {
                sink = new byte[1_000];
            }
            rounds.arriveAndAwaitAdvance();
        }
    }

    static void first() {
        sink = new int[20];
    }

    static void second() {
        sink = new int[20];
    }
}
