package dev.tenure.agent;

import dev.tenure.recording.event.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Events on their way to the writer. Nobody who adds one ever waits for the disk. */
final class Outbox {
    /** Reached only if the disk stalls for minutes. */
    private static final int MAX_EVENTS = 50_000;

    private List<Event> events = new ArrayList<>();
    private boolean overflowed;
    private boolean closed;

    /** Adds an event that can wait for the writer's next round. */
    synchronized void add(Event event) {
        overflowed |= events.size() >= MAX_EVENTS;
        if (!overflowed) {
            events.add(event);
        }
    }

    synchronized void addAll(List<Event> batch) {
        for (Event event : batch) {
            add(event);
        }
        notifyAll();
    }

    /** Whether events were lost. None is taken after that, so what was written stays consistent. */
    synchronized boolean overflowed() {
        return overflowed;
    }

    /** Ends the waiting. What is added later can still be taken. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Waits up to this long for events. Returns null once the outbox is closed and empty. */
    @SuppressWarnings("WaitNotInLoop") // an empty batch is a fine answer
    synchronized @Nullable List<Event> take(long millis) {
        if (events.isEmpty() && !closed) {
            try {
                wait(millis);
            } catch (InterruptedException e) {
                throw new AssertionError("the agent's threads take no interrupts", e);
            }
        }
        List<Event> batch = events;
        events = new ArrayList<>();
        return closed && batch.isEmpty() ? null : batch;
    }
}
