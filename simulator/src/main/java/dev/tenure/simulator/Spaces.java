package dev.tenure.simulator;

/** The heap at one moment, in bytes. The survivor figures are those of the one occupied space. */
public record Spaces(
        long edenUsed, long edenCapacity, long survivorUsed, long survivorCapacity, long oldUsed, long oldCapacity) {
    public long used() {
        return edenUsed + survivorUsed + oldUsed;
    }
}
