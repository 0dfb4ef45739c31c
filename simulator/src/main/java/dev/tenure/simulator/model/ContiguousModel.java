package dev.tenure.simulator.model;

import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.Alignment;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/** A heap of eden, two survivor spaces and old, each in one piece: every collector here but G1. */
abstract class ContiguousModel extends CollectorModel {

    final OldGeneration old;
    final long unit;
    long edenCapacity;
    long survivorCapacity;

    ContiguousModel(Trace trace, ModelOptions options) {
        this(trace, options, LARGE_BYTES, new OldGeneration(options.settings().sizes()));
    }

    ContiguousModel(Trace trace, ModelOptions options, long largeBytes, OldGeneration old) {
        super(trace, options, largeBytes);
        this.old = old;
        unit = Alignment.ofSpaces(settings.collector());
        edenCapacity = sizes.initialEden();
        survivorCapacity = sizes.initialSurvivor();
    }

    /** Collects because an allocation of so many bytes failed. */
    abstract void collect(Trigger trigger, long request);

    /** Runs a full collection; a maximal one leaves no garbage. */
    abstract void fullCollection(Trigger trigger, boolean maximal);

    /** Whether an object goes to old without a collection being tried first. */
    abstract boolean bypassesEden(long bytes);

    @Override
    void inherit(Cohort objects) {
        for (int i = 0; i < objects.count(); i++) {
            if (old.take(objects, i, objects.bytes(i), old.available()) < objects.bytes(i)) {
                outOfMemory |= objects.death(i) > 0;
            }
        }
        old.expandToFit(unit);
    }

    @Override
    long edenRoom() {
        return edenCapacity - young.edenUsed;
    }

    @Override
    void edenFull() {
        collect(Trigger.EDEN_FULL, 0);
        long least = Math.min(edenCapacity / 2, (long) (HOPELESS_SHARE * sizes.maxHeap()));
        if (edenRoom() <= least && !outOfMemory) {
            lastDitch(Trigger.EDEN_FULL);
            outOfMemory |= edenRoom() <= least;
        }
    }

    @Override
    void allocate(LargeObject object) {
        if (bypassesEden(object.bytes()) ? placeInOld(object, roomWithoutCollection()) : placeInEden(object)) {
            return;
        }
        collect(Trigger.LARGE_ALLOCATION, object.bytes());
        if (!place(object)) {
            lastDitch(Trigger.LARGE_ALLOCATION);
            outOfMemory |= !place(object);
        }
    }

    @Override
    void systemGc() {
        fullCollection(Trigger.SYSTEM_GC, false);
    }

    @Override
    void metaspaceFull() {
        fullCollection(Trigger.METASPACE, false);
    }

    @Override
    Spaces spaces() {
        return new Spaces(
                young.edenUsed, edenCapacity, young.survivors.bytes(), survivorCapacity, old.used(), old.capacity);
    }

    /** Copies young's live objects, and lets old grow as far as it must and can. */
    final Scavenge scavenge(int maxThreshold, long toSpace) {
        Scavenge result = young.scavenge(now, threshold, maxThreshold, toSpace, (from, i, bytes, rule) -> {
            long taken = old.take(from, i, bytes, old.available());
            ledger.toOld(from.site(i), rule, taken);
            return taken;
        });
        old.expandToFit(unit);
        if (result.overflowed()) {
            ledger.cite(Rule.SURVIVOR_OVERFLOW);
        }
        return result;
    }

    /** The room for an object that bypasses eden. */
    long roomWithoutCollection() {
        return old.free();
    }

    /**
     * Slides old's live objects down and young's after them, as far as there is room; the rest stays young.
     *
     * @param deadWood how much garbage may stay
     * @param limit the capacity that old may reach
     * @return the work done
     */
    final double compact(long deadWood, long limit) {
        long kept = Math.min(deadWood, old.compact(now).smallBytes());
        if (kept > 0) {
            old.keepGarbage(kept);
            ledger.cite(Rule.DEAD_WOOD);
        }
        Cohort live = young.takeLive(now);
        boolean oldFull = false;
        for (int i = 0; i < live.count(); i++) {
            long taken = oldFull ? 0 : old.take(live, i, live.bytes(i), limit - old.used());
            ledger.toOld(live.site(i), PromotionRule.FULL_COMPACTION, taken);
            long left = live.bytes(i) - taken;
            if (left > 0) {
                oldFull = true;
                long inEden = Math.min(left, live.fitting(i, edenCapacity - young.eden.bytes()));
                young.eden.add(live, i, inEden);
                young.survivors.add(live, i, left - inEden);
            }
        }
        young.edenUsed = young.eden.bytes();
        old.expandToFit(unit);
        outOfMemory |= young.survivors.bytes() > 2 * survivorCapacity;
        metaspace.collected(now);
        return old.liveWork() + live.work();
    }

    boolean placeInEden(LargeObject object) {
        boolean fits = object.bytes() <= edenCapacity - young.edenUsed;
        if (fits) {
            object.addTo(young.eden);
            young.edenUsed += object.bytes();
        }
        return fits;
    }

    boolean placeInOld(LargeObject object, long room) {
        Cohort parcel = new Cohort();
        object.addTo(parcel);
        boolean fits = old.take(parcel, 0, object.bytes(), room) > 0;
        if (fits) {
            old.expandToFit(unit);
            ledger.toOld(object.site(), PromotionRule.TOO_LARGE, object.bytes());
        }
        return fits;
    }

    private boolean place(LargeObject object) {
        return placeInEden(object) || placeInOld(object, old.available());
    }

    private void lastDitch(Trigger trigger) {
        ledger.cite(Rule.LAST_DITCH);
        fullCollection(trigger, true);
    }
}
