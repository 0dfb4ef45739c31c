package dev.tenure.programs.objects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Fills the heap in the way that its argument names, and leaves the collections to the JVM. */
public final class Growing {
    static volatile Object sink;

    private Growing() {}

    public static void main(String[] args) {
        switch (args[0]) {
            case "to-the-end" -> leak(Integer.MAX_VALUE);
            case "and-carry-on" -> carryOn();
            case "for-a-while" -> leak(20_000);
            case "queue" -> queue();
            case "one-array" -> oneArray(5_000);
            case "one-array-collected-once" -> oneArray(60_000);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void leak(int count) {
        List<byte[]> kept = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            kept.add(new byte[1000]);
            churn();
        }
        System.out.println(kept.size());
    }

    /** As a pool does with its task's error. */
    private static void carryOn() {
        try {
            leak(Integer.MAX_VALUE);
        } catch (OutOfMemoryError e) {
            for (int i = 0; i < 20_000; i++) {
                churn();
            }
            System.gc();
        }
    }

    /** Everything is promoted, and nothing leaks. */
    private static void queue() {
        Deque<byte[]> recent = new ArrayDeque<>();
        for (int i = 0; i < 200_000; i++) {
            recent.add(new byte[1000]);
            if (recent.size() > 15_000) {
                recent.remove();
            }
            churn();
        }
    }

    private static void oneArray(int linesPerCollection) {
        StringBuilder log = new StringBuilder();
        for (int i = 1; i <= 100_000; i++) {
            log.append(
                    "a line of the log that nobody ever reads, trims or writes to the disk, and that goes on and on\n");
            churn();
            if (i % linesPerCollection == 0) {
                System.gc();
            }
        }
        System.out.println(log.length());
    }

    private static void churn() {
        sink = new long[500];
    }
}
