package dev.tenure.agent.survival;

import dev.tenure.recording.event.Inspection;
import java.lang.ref.PhantomReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds when G1's concurrent marking began, which no MXBean tells, though it decides what the marking proves: an
 * object that outlives it was alive at its start. After each collection a dead object is left under a reference
 * that the next will promote. A marking clears just those that were old when it began.
 */
final class MarkingCanaries {
    private static final int MAX = 4_096;

    private record Canary(PhantomReference<Object> reference, int madeAfter) {}

    private final Deque<Canary> canaries = new ArrayDeque<>();

    void leave(int collection) {
        if (canaries.size() == MAX) {
            canaries.removeFirst();
        }
        canaries.addLast(new Canary(Ages.tenuredReference(new Object()), collection));
    }

    /** What a marking that has ended since the last call has shown, if one has. */
    @Nullable
    Inspection marking(int latest) {
        int madeAfter = -1;
        while (!canaries.isEmpty() && canaries.getFirst().reference().refersTo(null)) {
            madeAfter = canaries.removeFirst().madeAfter();
        }
        // One collection promoted the canary, and the next began the marking.
        return madeAfter < 0
                ? null
                : new Inspection(Inspection.Scope.MARKING, Math.min(madeAfter + 2, latest), madeAfter);
    }

    void clear() {
        canaries.clear();
    }
}
