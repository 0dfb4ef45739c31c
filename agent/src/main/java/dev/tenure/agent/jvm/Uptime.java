package dev.tenure.agent.jvm;

/** The JVM's uptime, without a call into it. */
public final class Uptime {
    private static final long ZERO_NANOS = -1_000_000 * Management.RUNTIME.getUptime() + System.nanoTime();

    private Uptime() {}

    public static long millis() {
        return (System.nanoTime() - ZERO_NANOS) / 1_000_000;
    }
}
