package dev.tenure.agent.jvm;

import dev.tenure.agent.AgentException;
import java.lang.ref.SoftReference;

/**
 * Tells whether the JVM has run out of heap or metaspace, without changing a class. JVMTI has an event for that, but
 * HotSpot announces each one on the application's standard output.
 *
 * <p>A JVM clears every soft reference before it gives up, so one that is kept in use shows that it came close. Only then
 * is the JVM asked for its count of errors, which comes in a long report.
 */
public final class OutOfMemoryWatch {
    private final SoftReference<Object> canary = new SoftReference<>(new Object());

    /** To be called often: the JVM also clears a soft reference that has not been used for a while. */
    public void keepFresh() {
        Object unused = canary.get();
    }

    public boolean wasThrown() {
        try {
            return canary.get() == null && DiagnosticCommands.run("VM.info").contains("\nOutOfMemoryError ");
        } catch (AgentException e) {
            return e.getCause() != null && e.getCause().getCause() instanceof OutOfMemoryError;
        }
    }
}
