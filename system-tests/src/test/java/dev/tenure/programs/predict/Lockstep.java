package dev.tenure.programs.predict;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Holds a program after each collection until the agent has looked, so that no load can starve the recording. */
final class Lockstep {
    private final long tracker = Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("tenure-tracker"))
            .mapToLong(Thread::getId)
            .findAny()
            .orElse(-1);
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private long collections;
    private int calls;

    void keep() {
        if (tracker >= 0 && ++calls % 64 == 0 && collections() > collections) {
            collections = collections();
            // The tracker waits again only when it has seen to all collections so far.
            for (long waits = waits(); waits() == waits; ) {
                LockSupport.parkNanos(2_000_000);
            }
        }
    }

    private long collections() {
        long sum = 0;
        for (int i = 0; i < collectors.size(); i++) {
            sum += collectors.get(i).getCollectionCount();
        }
        return sum;
    }

    private long waits() {
        return ManagementFactory.getThreadMXBean().getThreadInfo(tracker).getWaitedCount();
    }
}
