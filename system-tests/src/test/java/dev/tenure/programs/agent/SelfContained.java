package dev.tenure.programs.agent;

/** Between initialising two marker classes, brings on every kind of collection without needing any other class. */
public final class SelfContained {
    static volatile Object sink;

    private SelfContained() {}

    static final class Begin {}

    static final class End {}

    public static void main(String[] args) {
        Object[] kept = new byte[20_000][];
        Runtime runtime = Runtime.getRuntime();
        sink = new Begin();
        for (int i = 1; i <= 400_000; i++) {
            kept[i % kept.length] = new byte[i % 20_000 == 0 ? 3 << 20 : 1_000];
            if (i % 150_000 == 0) {
                runtime.gc();
            }
        }
        sink = new End();
    }
}
