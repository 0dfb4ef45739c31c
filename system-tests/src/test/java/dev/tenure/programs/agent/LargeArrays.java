package dev.tenure.programs.agent;

import java.util.concurrent.locks.LockSupport;

/** Allocates 150 arrays of 3 MB among garbage, keeps each for a moment, and keeps one of 20 MB for good. */
public final class LargeArrays {
    static volatile Object sink;

    private LargeArrays() {}

    public static void main(String[] args) {
        byte[] table = table();
        for (int i = 0; i < 150; i++) {
            byte[] buffer = buffer();
            for (int j = 0; j < 2_000; j++) {
                sink = new byte[1_000];
            }
            table[i] = buffer[i];
            LockSupport.parkNanos(2_000_000);
        }
        sink = table;
    }

    static byte[] table() {
        return new byte[20 << 20];
    }

    static byte[] buffer() {
        return new byte[3 << 20];
    }
}
