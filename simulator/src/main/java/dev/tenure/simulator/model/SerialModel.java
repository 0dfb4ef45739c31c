package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.down;
import static dev.tenure.simulator.flags.Alignment.up;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/**
 * The Serial collector: a copying young generation with an age table, and a sliding old one that is resized after full
 * collections. Thread-local buffers are not modelled, except that what fits in one escapes PretenureSizeThreshold.
 */
class SerialModel extends ContiguousModel {
    private static final long NEARLY_FULL_BYTES = 10_000;
    private static final int BUFFERS_PER_EDEN = 50;
    private static final int THOROUGH_EVERY = 4;

    final PaddedAverage promotion = PaddedAverage.ofPromotion();

    private final GradualResize oldResize;

    /** JDK 22 to 25 rewrote the choice between a young and a full collection. */
    private final boolean modern;

    private boolean tight;

    SerialModel(Trace trace, ModelOptions options) {
        this(trace, options, new OldGeneration(options.settings().sizes()));
    }

    SerialModel(Trace trace, ModelOptions options, OldGeneration old) {
        super(trace, options, largeBytes(options), old);
        oldResize = new GradualResize(
                flags.share(Flag.MinHeapFreeRatio), flags.share(Flag.MaxHeapFreeRatio), sizes.initialOld());
        modern = settings.jdk() > 22;
    }

    private static long largeBytes(ModelOptions options) {
        long pretenure = options.settings().flags().get(Flag.PretenureSizeThreshold);
        return pretenure == 0 ? LARGE_BYTES : clamp(pretenure, 16 * 1024, LARGE_BYTES);
    }

    @Override
    long edenRoom() {
        // In a tight heap, allocation goes on in the empty part of the survivor space.
        return super.edenRoom() + (tight && !modern ? survivorCapacity - young.survivors.bytes() : 0);
    }

    @Override
    boolean bypassesEden(long bytes) {
        boolean misses = bytes > edenCapacity - young.edenUsed;
        return isPretenured(bytes) || bytes > edenCapacity || (tight && misses);
    }

    @Override
    boolean placeInEden(LargeObject object) {
        return !isPretenured(object.bytes()) && super.placeInEden(object);
    }

    private boolean isPretenured(long bytes) {
        long limit = flags.get(Flag.PretenureSizeThreshold);
        return limit != 0 && bytes >= limit && bytes > edenCapacity / BUFFERS_PER_EDEN;
    }

    @Override
    void collect(Trigger trigger, long request) {
        long capacityBefore = old.capacity;
        if (tight && !modern) {
            ledger.cite(Rule.HEAP_TIGHT);
        } else if (!isPretenured(request) && youngCollectionSuffices(trigger, request)) {
            return;
        }
        fullCollection(trigger, false, capacityBefore);
    }

    private boolean youngCollectionSuffices(Trigger trigger, long request) {
        if (!isYoungCollectionSafe()) {
            if (!modern) {
                // The refused attempt is logged and counted all the same.
                ledger.begin(Kind.YOUNG, trigger, spaces());
                ledger.cite(Rule.YOUNG_GUARANTEE);
                promotion.add(0);
                endPause(0, 0, threshold);
            }
            ledger.cite(Rule.YOUNG_GUARANTEE);
            return false;
        }
        long capacityBefore = old.capacity;
        if (youngCollection(trigger).strandedBytes() > 0) {
            ledger.cite(Rule.PROMOTION_FAILURE);
            return false;
        }
        if (needsFullAfterYoung(request, old.capacity > capacityBefore)) {
            ledger.cite(Rule.FULL_AFTER_YOUNG);
            return false;
        }
        return true;
    }

    boolean needsFullAfterYoung(long request, boolean oldExpanded) {
        return !modern && (oldExpanded || request > edenCapacity || old.free() < NEARLY_FULL_BYTES);
    }

    final boolean isYoungCollectionSafe() {
        return old.available() >= Math.min(promotion.padded(), (double) young.used());
    }

    Scavenge youngCollection(Trigger trigger) {
        ledger.begin(Kind.YOUNG, trigger, spaces());
        int used = threshold;
        int max = settings.maxTenuringThreshold();
        Scavenge result = scavenge(max, survivorCapacity);
        promotion.add((double) result.promotedBytes());
        if (result.strandedBytes() == 0) {
            tight = false;
            threshold = young.ages.threshold(survivorCapacity * flags.share(Flag.TargetSurvivorRatio), max);
            if (threshold < max) {
                ledger.cite(Rule.DYNAMIC_THRESHOLD);
            }
            // Something always survives in a real JVM, although no sample may show it.
            if (used == 0) {
                resizeYoung();
            }
        }
        double work = withFirstTouch(result.work());
        endPause(costs.youngMillis(work), work, used);
        return result;
    }

    @Override
    final void fullCollection(Trigger trigger, boolean maximal) {
        fullCollection(trigger, maximal, old.capacity);
    }

    /** @param capacityBefore old's at the start of the pause, which may have begun with a young collection */
    void fullCollection(Trigger trigger, boolean maximal, long capacityBefore) {
        ledger.begin(Kind.FULL, trigger, spaces());
        long usedBefore = old.used();
        double work = maximal ? compact(0, old.maxCapacity) : compact(deadWood(), old.capacity);
        if (modern) {
            promotion.add((double) Math.max(0, old.used() - usedBefore));
        }
        resizeOld(capacityBefore);
        resizeYoung();
        tight = young.edenUsed > 0 && (modern || !isYoungCollectionSafe());
        endPause(costs.fullMillis(work), work, threshold);
    }

    long deadWood() {
        boolean thorough = (ledger.fullCollections() + 1) % THOROUGH_EVERY == 0;
        return thorough ? 0 : (long) (old.capacity * flags.share(Flag.MarkSweepDeadRatio));
    }

    /** What old grew by during this pause is given back, as far as the least free ratio allows. */
    final void resizeOld(long capacityBefore) {
        long wanted = Math.min(
                oldResize.next(old.capacity, old.used()), Math.max(capacityBefore, oldResize.least(old.used())));
        long capacity = Math.min(up(wanted, 4096), old.maxCapacity);
        if (capacity != old.capacity) {
            old.capacity = capacity;
            ledger.cite(Rule.OLD_RESIZE);
        }
    }

    /** The spaces can move only while both survivors are empty, and eden can shrink only while it is. */
    private void resizeYoung() {
        long current = edenCapacity + 2 * survivorCapacity;
        long wanted = clamp(up(old.capacity / flags.get(Flag.NewRatio), unit), sizes.initialYoung(), sizes.maxYoung());
        if (young.survivors.bytes() == 0 && (wanted > current || (wanted < current && young.edenUsed == 0))) {
            survivorCapacity = Math.max(unit, down(wanted / (flags.get(Flag.SurvivorRatio) + 2), unit));
            edenCapacity = wanted - 2 * survivorCapacity;
            ledger.cite(Rule.YOUNG_RESIZE);
        }
    }
}
