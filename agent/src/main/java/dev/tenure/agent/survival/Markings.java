package dev.tenure.agent.survival;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.gc.G1Phases;
import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.recording.event.Collection;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds when each of G1's concurrent markings began. No MXBean tells, though it decides what the marking proves: an
 * object that outlives it was alive at its start.
 *
 * <p>The agent keeps a few canaries, plain objects that it lets grow old. After each collection it drops one, and a
 * marking clears just those that were dropped before it began. Until the first are old, the causes of the pauses and
 * their order have to do.
 */
final class Markings {
    /** Enough to bridge the sixteen collections in which a new one may grow old. */
    private static final int KEPT = 20;

    private static final int MAX_DROPPED = 1_024;

    private static final class Canary {
        @SuppressWarnings("UnusedVariable") // It keeps the object alive.
        @Nullable
        Object object;

        long handle;
        int droppedAfter;
    }

    private final Collectors collectors;
    private final Following following;
    private final Deque<Canary> kept = new ArrayDeque<>();
    private final Deque<Canary> dropped = new ArrayDeque<>();

    /** The last collection at which the next marking cannot have begun. */
    private int idleAt;

    /** The last collection that G1 ran in order to begin a marking. */
    private int requestedAt;

    Markings(Collectors collectors, Following following) {
        this.collectors = collectors;
        this.following = following;
        restock();
    }

    private void restock() {
        while (kept.size() < KEPT) {
            Canary canary = new Canary();
            Object object = new Object();
            canary.object = object;
            canary.handle = following.handles().to(object);
            if (canary.handle == 0) {
                return;
            }
            kept.addLast(canary);
        }
    }

    /** To be called after each collection. */
    void dropCanary() {
        int number = collectors.number();
        Canary canary = kept.peekFirst();
        if (canary == null || !following.heap().isOld(WeakHandles.address(canary.handle))) {
            return;
        }
        kept.removeFirst().object = null;
        canary.droppedAfter = number;
        if (number != collectors.number()) {
            following.handles().delete(canary.handle);
        } else {
            dropped.addLast(canary);
        }
        if (dropped.size() > MAX_DROPPED) {
            forgetFirst();
        }
        restock();
    }

    /** Takes each pause in turn. Returns the marking that it ended, if it is a Remark. */
    @Nullable
    OldCollection saw(Collection pause) {
        if (pause.cause().equals(Collection.REMARK)) {
            return date(pause.number());
        }
        if (pause.kind() != Collection.Kind.YOUNG) {
            idleAt = pause.number();
        } else if (G1Phases.beginsMarking(pause.cause())) {
            requestedAt = pause.number();
        }
        return null;
    }

    private @Nullable OldCollection date(int latest) {
        int earliest = idleAt + 1;
        while (!dropped.isEmpty()
                && dropped.getFirst().droppedAfter < latest
                && WeakHandles.address(dropped.getFirst().handle) == 0) {
            earliest = Math.max(earliest, forgetFirst().droppedAfter + 1);
        }
        int beganBy = dropped.isEmpty() ? latest : Math.min(latest, dropped.getFirst().droppedAfter);
        earliest = requestedAt <= beganBy ? Math.max(earliest, requestedAt) : earliest;
        // Otherwise it began before the recording, or G1 ran out of room to mark and starts over.
        return earliest <= beganBy ? OldCollection.marking(earliest, beganBy) : null;
    }

    private Canary forgetFirst() {
        Canary canary = dropped.removeFirst();
        following.handles().delete(canary.handle);
        return canary;
    }

    void release() {
        while (!dropped.isEmpty()) {
            forgetFirst();
        }
        while (!kept.isEmpty()) {
            following.handles().delete(kept.removeFirst().handle);
        }
    }
}
