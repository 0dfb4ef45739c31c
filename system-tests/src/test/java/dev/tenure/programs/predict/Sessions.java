package dev.tenure.programs.predict;

/** Allocates 1 GB, none of which the JIT compiler can remove. A ring keeps a fifth of it for 80 MB each, so 16 MB live. */
public final class Sessions {
    private static final int STEPS = 100_000;
    private static final int RING = 8_000;

    static volatile Object sink;

    private Sessions() {}

    public static void main(String[] args) {
        Lockstep agent = new Lockstep();
        byte[][] ring = new byte[RING][];
        for (int step = 0; step < STEPS; step++) {
            sink = new long[1_000];
            ring[step % RING] = open();
            agent.keep();
        }
        sink = ring;
    }

    static byte[] open() {
        return new byte[2_000];
    }
}
