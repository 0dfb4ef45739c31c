package dev.tenure.programs.share;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Gives a heap of 64 MB the trouble that the argument names. */
public final class Troubled {
    static volatile Object sink;

    private Troubled() {}

    public static void main(String[] args) {
        switch (args[0]) {
            case "healthy" -> {
                for (int i = 0; i < 200_000; i++) {
                    sink = new byte[1_000];
                    LockSupport.parkNanos(i % 500 == 0 ? 1_000_000 : 0);
                }
            }
            case "exhausted" -> {
                try {
                    leak();
                } catch (OutOfMemoryError e) {
                    System.out.println("ran out");
                }
            }
            case "humongous" -> {
                for (int i = 0; i < 400; i++) {
                    sink = new byte[3 << 20];
                }
            }
            case "explicit" -> {
                for (int i = 0; i < 10; i++) {
                    sink = new byte[100_000];
                    System.gc();
                }
            }
            case "premature" -> churn(8_000, 400_000);
            case "crowded" -> churn(36_000, 1_500_000);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void leak() {
        for (List<byte[]> kept = new ArrayList<>(); ; ) {
            sink = new byte[1_000];
            kept.add(new byte[10_000]);
            sink = kept.get(kept.size() - 1);
        }
    }

    private static void churn(int live, int count) {
        byte[][] ring = new byte[live][];
        for (int i = 0; i < count; i++) {
            ring[i % live] = new byte[1_000];
        }
        sink = ring;
    }
}
