package dev.tenure.agent.jvm;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that the agent allocates, so that they are not taken for the application's. */
public final class AgentAllocation {
    private final AtomicLong bytes = new AtomicLong();

    /** This thread's count so far. It stands still on a virtual thread, where the JVM keeps none. */
    public long mark() {
        return Management.THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Charges the agent with what this thread has allocated since the mark, and returns a new mark. */
    public long addSince(long mark) {
        long now = mark();
        bytes.addAndGet(Math.max(0, now - mark));
        return now;
    }

    public long total() {
        return bytes.get();
    }
}
