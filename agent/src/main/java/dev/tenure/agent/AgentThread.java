package dev.tenure.agent;

import java.time.Duration;

/** One of the agent's threads. They are never sampled, and hold nothing of the thread that made them. */
public final class AgentThread extends Thread {
    /** The tracker recurses to keep references in stack slots, whatever {@code -Xss} is. */
    private static final long STACK_BYTES = 2 << 20;

    public AgentThread(String job, Runnable body) {
        super(systemGroup(), body, "tenure-" + job, STACK_BYTES, /* inheritThreadLocals= */ false);
        setDaemon(true);
        setContextClassLoader(null);
    }

    /** Outside the application's group, so that its {@code Thread.activeCount()} stays as it was. */
    private static ThreadGroup systemGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** An application that interrupts every thread would otherwise close the agent's sockets. */
    @Override
    public void interrupt() {}

    /** Waits for the thread to end, but not for ever: a stalled disk must not hold up the application's exit. */
    public void finish(Duration patience) {
        try {
            join(patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
