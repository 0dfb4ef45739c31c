package dev.tenure.agent.instrument;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import org.jspecify.annotations.Nullable;

/**
 * Measures what retransformations cost a running application. One meter runs at a time, and hears of them all,
 * whichever part of the agent asks for them.
 */
public final class CostMeter {
    private static volatile @Nullable CostMeter running;

    private int pauses;
    private long pausedMillis;
    private long longestMillis;
    private long metaspace;

    /** The JVM's counters before a retransformation. */
    record Reading(long nanos, long safepointMillis, long metaspace) {}

    private CostMeter() {}

    /** Starts a meter, unless one is running. */
    public static synchronized void start() {
        if (running == null) {
            running = new CostMeter();
        }
    }

    /** Returns the meter that was running, if one was. */
    public static synchronized @Nullable CostMeter stop() {
        CostMeter stopped = running;
        running = null;
        return stopped;
    }

    /** Null unless a meter is running: at a launch, reading the counters would only load classes. */
    static @Nullable Reading before() {
        return running == null ? null : read();
    }

    /** A batch that the JVM rejects takes metaspace, but no pause. */
    static synchronized void after(@Nullable Reading before, boolean paused) {
        CostMeter meter = running;
        if (meter == null || before == null) {
            return;
        }
        Reading now = read();
        meter.metaspace += Math.max(0, now.metaspace() - before.metaspace());
        if (paused) {
            long millis = now.safepointMillis() >= 0
                    ? now.safepointMillis() - before.safepointMillis()
                    : (now.nanos() - before.nanos()) / 1_000_000;
            meter.pauses++;
            meter.pausedMillis += millis;
            meter.longestMillis = Math.max(meter.longestMillis, millis);
        }
    }

    public int pauses() {
        return pauses;
    }

    /** An upper bound: it includes any collection during a retransformation. */
    public long pausedMillis() {
        return pausedMillis;
    }

    public long longestMillis() {
        return longestMillis;
    }

    public long metaspace() {
        return metaspace;
    }

    private static Reading read() {
        long used = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            used += pool.getName().equals("Metaspace") ? pool.getUsage().getUsed() : 0;
        }
        return new Reading(System.nanoTime(), safepointMillis(), used);
    }

    /** The time that the JVM has stood still so far; -1 if it does not count that, as with -XX:-UsePerfData. */
    private static long safepointMillis() {
        try {
            Object bean = Class.forName("sun.management.ManagementFactoryHelper")
                    .getMethod("getHotspotRuntimeMBean")
                    .invoke(null);
            return (long) Class.forName("sun.management.HotspotRuntimeMBean")
                    .getMethod("getTotalSafepointTime")
                    .invoke(bean);
        } catch (ReflectiveOperationException e) {
            return -1;
        }
    }
}
