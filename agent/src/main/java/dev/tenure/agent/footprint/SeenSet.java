package dev.tenure.agent.footprint;

import org.jspecify.annotations.Nullable;

/** A set in one array. It lives in the application's heap, where the JDK's would take twice to ten times the room. */
final class SeenSet {
    private final boolean byIdentity;
    private @Nullable Object[] slots = new Object[1 << 8];
    private int size;

    /** Otherwise by {@code equals}, which is only for classes of the JDK. */
    SeenSet(boolean byIdentity) {
        this.byIdentity = byIdentity;
    }

    /** Returns whether it was new. */
    boolean add(Object object) {
        int slot = slotOf(object);
        if (slots[slot] != null) {
            return false;
        }
        slots[slot] = object;
        if (++size > slots.length / 4 * 3) {
            @Nullable Object[] old = slots;
            slots = new Object[2 * old.length];
            for (Object each : old) {
                if (each != null) {
                    slots[slotOf(each)] = each;
                }
            }
        }
        return true;
    }

    /** The most slots that one more addition can need at once. */
    long slotsNeeded() {
        return size < slots.length / 4 * 3 ? slots.length : 3L * slots.length;
    }

    @SuppressWarnings("ReferenceEquality")
    private int slotOf(Object object) {
        int hash = (byIdentity ? System.identityHashCode(object) : object.hashCode()) * 0x9e3779b9;
        int slot = hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != null && slots[slot] != object && (byIdentity || !object.equals(slots[slot]))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
