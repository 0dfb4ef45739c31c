package dev.tenure.agent.footprint;

import java.util.function.BooleanSupplier;

/** A set with open addressing. It lives in the application's heap, where the JDK's would take twice to ten times the room. */
final class SeenSet {
    private static final int SLOTS_BETWEEN_CHECKS = 1 << 15;

    private final boolean byIdentity;
    private final BooleanSupplier mustStop;
    private PagedArray slots = new PagedArray(1 << 8);
    private int size;

    /**
     * @param byIdentity otherwise by {@code equals}, which is only for classes of the JDK
     * @param mustStop asked while the table grows, which takes seconds for millions. After a yes, add no more.
     */
    SeenSet(boolean byIdentity, BooleanSupplier mustStop) {
        this.byIdentity = byIdentity;
        this.mustStop = mustStop;
    }

    /** Returns whether it was new. */
    boolean add(Object object) {
        int slot = slotOf(object);
        if (slots.get(slot) != null) {
            return false;
        }
        slots.set(slot, object);
        if (++size > slots.length() / 4 * 3) {
            grow();
        }
        return true;
    }

    private void grow() {
        PagedArray old = slots;
        slots = new PagedArray(2 * old.length());
        for (int i = 0; i < old.length(); i++) {
            if ((i + 1) % SLOTS_BETWEEN_CHECKS == 0 && mustStop.getAsBoolean()) {
                slots = old;
                return;
            }
            Object each = old.get(i);
            if (each != null) {
                slots.set(slotOf(each), each);
            }
        }
    }

    /** The most slots that one more addition can need at once. */
    long slotsNeeded() {
        return size < slots.length() / 4 * 3 ? slots.length() : 3L * slots.length();
    }

    @SuppressWarnings("ReferenceEquality")
    private int slotOf(Object object) {
        int hash = (byIdentity ? System.identityHashCode(object) : object.hashCode()) * 0x9e3779b9;
        int slot = hash >>> Integer.numberOfLeadingZeros(slots.length() - 1);
        while (slots.get(slot) != null
                && slots.get(slot) != object
                && (byIdentity || !object.equals(slots.get(slot)))) {
            slot = (slot + 1) & (slots.length() - 1);
        }
        return slot;
    }
}
