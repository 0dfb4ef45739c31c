package dev.tenure.programs.agent;

import java.util.concurrent.locks.LockSupport;

/** Drops 160 MB of arrays, each held by an object with a finalizer. */
public final class Finalizing {
    static volatile Object sink;

    private final byte[] body = new byte[8_000];

    private Finalizing() {}

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) {
            sink = new Finalizing();
            if (i % 50 == 0) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize"})
    protected void finalize() {
        body[0]++;
    }
}
