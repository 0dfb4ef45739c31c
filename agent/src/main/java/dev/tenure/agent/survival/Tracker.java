package dev.tenure.agent.survival;

import dev.tenure.agent.gc.CollectionWatch;
import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.agent.sampling.Density;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the collectors and the samples after each pause, and turns what it saw into events.
 *
 * <p>The JVM keeps the details of its last collection alone, and an address does not tell since when an object has been
 * old, so a look must come between every two collections. The agent's thread cannot promise that on a busy machine. The
 * application can, as it must allocate to bring the next one on: so the first of its threads that the sampler meets takes
 * the look, unless another is at it.
 */
public final class Tracker {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long BUSY = UNSAFE.objectFieldOffset(Tracker.class, "busy");
    private static final long RETRY_NANOS = 100_000;

    private final Collectors collectors;
    private final CollectionWatch watch;
    private final Density density;
    private final Nursery nursery;
    private final List<Event> events = new ArrayList<>();
    private final @Nullable Survival survival;
    private int nextId;

    /** A lock that is given back by a plain store, as a call could overflow the stack and leave it taken for good. */
    @SuppressWarnings("UnusedVariable") // Unsafe reads it.
    private volatile int busy;

    private volatile long pausesSeen;

    /** Without {@code following}, only births and collections are reported. */
    public Tracker(Collectors collectors, CollectionWatch watch, @Nullable Following following, Density density) {
        this.collectors = collectors;
        this.watch = watch;
        this.density = density;
        nursery = new Nursery(collectors, following);
        survival = following == null ? null : new Survival(collectors, following, density, events);
    }

    public Nursery nursery() {
        return nursery;
    }

    /** Whether a pause has come since the last look. */
    public boolean isLookDue() {
        return collectors.pauses() != pausesSeen;
    }

    /** For the application's threads. It never waits. */
    public void tryToLook() {
        if (UNSAFE.compareAndSetInt(this, BUSY, 0, 1)) {
            try {
                look();
            } finally {
                busy = 0;
            }
        }
    }

    private void look() {
        long pauses = collectors.pauses();
        watch.read();
        if (survival == null || survival.look(nursery.newest())) {
            pausesSeen = pauses;
        }
    }

    /** Runs the code of a look on the samples in the nursery, so that none is linked later, and throws them away. */
    public void rehearse() {
        tryToLook();
        if (survival != null) {
            survival.rehearse(nursery.newest());
        }
        nursery.drain();
    }

    /**
     * Adds to {@link #events} what has happened since the last call. For the agent's thread, which must not call it
     * again after an error.
     */
    public void update() {
        lock();
        try {
            long oldPauses = collectors.oldPauses();
            look();
            List<Collection> collections = watch.drain();
            events.addAll(collections);
            takeIn();
            if (survival != null) {
                survival.settle(collections, oldPauses);
            }
            density.pace(survival == null ? 0 : survival.youngCount());
        } finally {
            busy = 0;
        }
    }

    /** In an order in which they can be written, even after an error. The agent's thread clears the list. */
    public List<Event> events() {
        return events;
    }

    private void takeIn() {
        for (Sample sample = nursery.drain(), next; sample != null; sample = next) {
            Birth birth = Objects.requireNonNull(sample.birth);
            events.add(birth);
            next = sample.next;
            sample.id = nextId++;
            density.count(birth);
            sample.birth = null;
            sample.next = null;
            if (survival != null) {
                survival.add(sample, birth.placement() == Allocation.Placement.ELIMINATED);
            }
        }
    }

    /** Gives the handles back. The lock stays taken, so that no thread that is still in the sampler reads one. */
    public void close() {
        lock();
        if (survival != null) {
            survival.release(nursery.drain());
        }
    }

    private void lock() {
        while (!UNSAFE.compareAndSetInt(this, BUSY, 0, 1)) {
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }
}
