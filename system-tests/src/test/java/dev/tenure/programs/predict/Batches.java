package dev.tenure.programs.predict;

/** Fills a humongous array with 11 MB of rows and drops it at once, sixteen times, with 40 MB of garbage in between. */
public final class Batches {
    private static final int ROWS = 140_000;

    static volatile Object sink;

    private Batches() {}

    public static void main(String[] args) {
        Lockstep agent = new Lockstep();
        for (int batch = 0; batch < 16; batch++) {
            load(agent);
            sink = agent;
            for (int i = 0; i < 10_000; i++) {
                sink = new long[500];
                agent.keep();
            }
        }
    }

    private static void load(Lockstep agent) {
        byte[][] rows = new byte[ROWS][];
        sink = rows;
        for (int row = 0; row < ROWS; row++) {
            rows[row] = new byte[64];
            agent.keep();
        }
    }
}
