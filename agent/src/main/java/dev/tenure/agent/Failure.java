package dev.tenure.agent;

import java.io.IOException;
import java.util.function.Consumer;

/** Why a recording gave up, if it has. All of this must work in a full heap, or be tried again later. */
final class Failure {
    /** Made ahead: a literal is made on its first use, for which a full heap has no room. */
    static final String HEAP_FULL = String.valueOf("the heap is full");

    /** Whether the JVM has thrown an OutOfMemoryError. That alone does not end a recording. */
    volatile boolean outOfMemory;

    private final Consumer<String> problems;
    private volatile String reason = "";
    private boolean announced;

    Failure(Consumer<String> problems) {
        this.problems = problems;
    }

    /** Empty while all is well. */
    String reason() {
        return reason;
    }

    /** The first cause is the one that counts. */
    synchronized void note(Throwable cause) {
        if (!reason.isEmpty()) {
            return;
        }
        reason = HEAP_FULL;
        try {
            outOfMemory |= cause instanceof OutOfMemoryError;
            if (!(cause instanceof OutOfMemoryError)) {
                reason = cause instanceof IOException ? String.valueOf(cause.getMessage()) : cause.toString();
            }
        } catch (OutOfMemoryError e) {
            outOfMemory = true;
        }
    }

    /** For a failure that the caller reports itself. */
    synchronized void quietly(String why) {
        reason = why;
        announced = true;
    }

    /** Tells the user, once. */
    synchronized void announce() {
        try {
            if (!announced) {
                problems.accept("the recording has stopped (" + reason
                        + "); what was written can be read. The application runs on.");
                announced = true;
            }
        } catch (OutOfMemoryError e) {
            outOfMemory = true;
        }
    }
}
