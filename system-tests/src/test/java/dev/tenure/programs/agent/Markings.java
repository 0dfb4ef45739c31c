package dev.tenure.programs.agent;

import java.util.concurrent.locks.LockSupport;

/** Calls {@code System.gc()} a dozen times, with a few young collections before each that promote nothing. */
public final class Markings {
    static volatile Object sink;

    private Markings() {}

    public static void main(String[] args) {
        for (int round = 0; round < 12; round++) {
            for (int megabyte = 0; megabyte < 56; megabyte++) {
                for (int i = 0; i < 64; i++) {
                    sink = new byte[16 << 10];
                }
                LockSupport.parkNanos(1_000_000);
            }
            System.gc();
        }
    }
}
