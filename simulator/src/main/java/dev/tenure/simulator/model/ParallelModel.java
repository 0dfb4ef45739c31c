package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.up;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/**
 * The Parallel collector. It has no age table: {@link AdaptiveSizePolicy} moves the threshold and resizes the spaces
 * from the measured cost of collections. The workers' buffers and the exact dense prefix are not modelled.
 */
final class ParallelModel extends ContiguousModel {
    private static final double DENSE_PREFIX_WASTE = 0.01;
    private static final double OVERHEAD_COST = 0.98;
    private static final double OVERHEAD_FREE = 0.02;
    private static final int OVERHEAD_COLLECTIONS = 5;

    private final PaddedAverage promotion = PaddedAverage.ofPromotion();
    private final ParallelLayout layout;
    private final AdaptiveSizePolicy policy;
    private final boolean adaptive;
    private int futileCollections;

    ParallelModel(Trace trace, ModelOptions options) {
        super(trace, options);
        layout = new ParallelLayout(sizes, unit);
        policy = new AdaptiveSizePolicy(flags, sizes, unit);
        adaptive = flags.isOn(Flag.UseAdaptiveSizePolicy);
        threshold = options.settings().initialTenuringThreshold();
    }

    @Override
    boolean bypassesEden(long bytes) {
        return bytes > edenRoom() && bytes >= edenCapacity / 2;
    }

    @Override
    long roomWithoutCollection() {
        return old.available();
    }

    @Override
    void collect(Trigger trigger, long request) {
        if (!tryYoungCollection(trigger)) {
            compactAll(trigger, false);
        } else if (settings.jdk() < 17 && promotion.padded() > old.free()) {
            ledger.cite(Rule.ERGONOMICS_FULL);
            compactAll(trigger, false);
        } else if (request > edenRoom() && settings.jdk() <= 22) {
            ledger.cite(Rule.FULL_AFTER_YOUNG);
            compactAll(trigger, false);
        }
    }

    @Override
    void fullCollection(Trigger trigger, boolean maximal) {
        if (settings.jdk() <= 22 && flags.isOn(Flag.ScavengeBeforeFullGC) && !maximal) {
            ledger.cite(Rule.SCAVENGE_BEFORE_FULL);
            tryYoungCollection(trigger);
        }
        compactAll(trigger, maximal || trigger == Trigger.SYSTEM_GC);
    }

    private boolean tryYoungCollection(Trigger trigger) {
        long room = settings.jdk() >= 21 ? old.available() : old.free();
        if (Math.min(promotion.padded(), (double) young.used()) >= room) {
            ledger.cite(Rule.YOUNG_GUARANTEE);
            return false;
        }
        ledger.begin(Kind.YOUNG, trigger, spaces());
        int used = threshold;
        Scavenge result = scavenge(settings.maxTenuringThreshold(), layout.toSpace());
        double work = withFirstTouch(result.work());
        double millis = costs.youngMillis(work);
        boolean failed = result.strandedBytes() > 0;
        layout.swap();
        if (!failed) {
            futileCollections = 0;
            promotion.add((double) result.promotedBytes());
            if (adaptive) {
                adaptYoung(trigger, millis, result);
            }
        }
        survivorCapacity = layout.fromSpace();
        endPause(millis, work, used);
        if (failed) {
            ledger.cite(Rule.PROMOTION_FAILURE);
        }
        return !failed;
    }

    private void adaptYoung(Trigger trigger, double millis, Scavenge result) {
        long survivorBefore = policy.survivor();
        policy.youngCollected(wallMillis(), millis, result);
        int next = policy.nextThreshold(threshold, settings.maxTenuringThreshold(), result.overflowed());
        ledger.citeIf(next != threshold, Rule.ADAPTIVE_THRESHOLD);
        ledger.citeIf(policy.survivor() != survivorBefore, Rule.ADAPTIVE_SURVIVOR);
        threshold = next;
        resizeYoung(trigger == Trigger.SYSTEM_GC ? edenCapacity : wantedEden());
        policy.fadeSupplement(false);
    }

    private long wantedEden() {
        return policy.nextEden(edenCapacity, sizes.maxYoung() - layout.fromSpace() - layout.toSpace(), wallMillis());
    }

    private void resizeYoung(long eden) {
        layout.resize(eden, policy.survivor(), young.survivors.bytes());
        ledger.citeIf(layout.eden() != edenCapacity, Rule.ADAPTIVE_EDEN);
        edenCapacity = layout.eden();
        survivorCapacity = layout.fromSpace();
    }

    private void compactAll(Trigger trigger, boolean maximal) {
        ledger.begin(Kind.FULL, trigger, spaces());
        // Old may grow to take young's live objects from JDK 23; before, they wait for the next collection.
        double work = compact(
                maximal ? 0 : (long) (DENSE_PREFIX_WASTE * old.capacity),
                settings.jdk() > 22 || maximal ? old.maxCapacity : old.capacity);
        double millis = costs.fullMillis(work);
        if (trigger != Trigger.SYSTEM_GC) {
            policy.fullCollected(wallMillis(), millis, old.used());
            if (adaptive) {
                adaptBoth();
            }
            checkOverhead();
        }
        endPause(millis, work, threshold);
    }

    private void adaptBoth() {
        if (young.survivors.bytes() == 0) {
            layout.swap();
        }
        long eden = wantedEden();
        long free = policy.nextOldFree(old.used(), edenCapacity, promotion.padded(), wallMillis());
        long least = Math.min(sizes.initialOld(), sizes.minHeap() - sizes.minYoung());
        long capacity = clamp(up(old.used() + free, unit), least, old.maxCapacity);
        ledger.citeIf(capacity != old.capacity, Rule.ADAPTIVE_OLD);
        old.capacity = capacity;
        if (young.edenUsed == 0) {
            resizeYoung(eden);
        }
        policy.fadeSupplement(true);
    }

    private void checkOverhead() {
        boolean futile = policy.cost() > OVERHEAD_COST
                && old.available() < OVERHEAD_FREE * old.maxCapacity
                && edenRoom() < OVERHEAD_FREE * edenCapacity;
        futileCollections = futile ? futileCollections + 1 : 0;
        if (futileCollections >= OVERHEAD_COLLECTIONS && flags.isOn(Flag.UseGCOverheadLimit)) {
            ledger.cite(Rule.OVERHEAD_LIMIT);
            outOfMemory = true;
        }
    }
}
