package dev.tenure.agent;

import java.security.PrivilegedAction;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One of the agent's threads. They are never sampled, and hold nothing of the thread that made them. */
public final class AgentThread extends Thread {
    /** Enough for loading and rewriting classes, whatever {@code -Xss} is. */
    private static final long STACK_BYTES = 1 << 20;

    private final Runnable body;

    public AgentThread(String job, Runnable body) {
        super(systemGroup(), null, "tenure-" + job, STACK_BYTES, /* inheritThreadLocals= */ false);
        this.body = body;
        setDaemon(true);
        setContextClassLoader(null);
    }

    /** Privileged, against a security manager; and no failure of ours reaches the application's handler, which may exit. */
    @Override
    @SuppressWarnings("removal")
    public void run() {
        try {
            java.security.AccessController.doPrivileged(new PrivilegedAction<@Nullable Void>() {
                @Override
                public @Nullable Void run() {
                    body.run();
                    return null;
                }
            });
        } catch (RuntimeException | Error e) {
            // Each job reports its own failures; this is one in the reporting.
        }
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
