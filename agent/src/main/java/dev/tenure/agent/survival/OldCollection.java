package dev.tenure.agent.survival;

import dev.tenure.recording.event.Inspection;

/**
 * A full collection or a marking that has ended.
 *
 * @param beganBy a marking began at its inspection's collection or later, but by this one
 */
record OldCollection(Inspection inspection, int beganBy) {
    static OldCollection full(int number) {
        return new OldCollection(new Inspection(Inspection.Scope.FULL, number, number - 1), number);
    }

    static OldCollection marking(int earliest, int beganBy) {
        return new OldCollection(new Inspection(Inspection.Scope.MARKING, earliest, earliest - 1), beganBy);
    }
}
