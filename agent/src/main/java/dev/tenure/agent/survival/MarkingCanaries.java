package dev.tenure.agent.survival;

import dev.tenure.recording.event.Inspection;
import java.lang.ref.PhantomReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds when G1's concurrent marking began, which no MXBean tells, though it decides what the marking proves: an
 * object that outlives it was alive at its start. After each collection a dead object is left under a reference,
 * and the next promotes both. A marking clears just those that were old when it began.
 */
final class MarkingCanaries {
    private static final int MAX = 4_096;

    private record Canary(PhantomReference<Object> reference, int madeAfter) {}

    /** If the agent missed a collection, the marking began at its inspection's or later, but by {@code beganBy}. */
    record Marking(Inspection inspection, int beganBy) {}

    private final Deque<Canary> canaries = new ArrayDeque<>();

    void leave(int collection) {
        if (canaries.size() == MAX) {
            canaries.removeFirst();
        }
        canaries.addLast(new Canary(Ages.tenuredReference(Ages.tenured(new Object())), collection));
    }

    /** What a marking that has ended since the last call has shown, if one has. */
    @Nullable
    Marking marking(int latest) {
        int madeAfter = -1;
        while (!canaries.isEmpty() && canaries.getFirst().reference().refersTo(null)) {
            madeAfter = canaries.removeFirst().madeAfter();
        }
        if (madeAfter < 0) {
            return null;
        }
        // One collection promoted the last canary that was cleared, and the marking began before the next was old.
        int earliest = Math.min(madeAfter + 2, latest);
        int beganBy = canaries.isEmpty() ? latest : Math.min(canaries.getFirst().madeAfter() + 1, latest);
        return new Marking(
                new Inspection(Inspection.Scope.MARKING, earliest, madeAfter + 1), Math.max(earliest, beganBy));
    }

    void clear() {
        canaries.clear();
    }
}
