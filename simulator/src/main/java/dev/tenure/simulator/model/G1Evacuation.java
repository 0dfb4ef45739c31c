package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.units;

import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.model.YoungGeneration.Destination;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/** The copying of one G1 pause: from young, and perhaps some old regions, into the regions that can still be had. */
final class G1Evacuation implements Destination {
    /** The workers copy into buffers of their own, sized to waste up to TargetPLABWastePercent; this is half of it. */
    private static final double BUFFER_WASTE = 0.05;

    record Outcome(double work, long copiedBytes, boolean failed) {}

    private final CollectorModel heap;
    private final G1OldRegions old;
    private final long region;
    private final int obtainable;
    private final Cohort moved = new Cohort();
    private long room;
    private PromotionRule lastRule = PromotionRule.DYNAMIC_THRESHOLD;

    G1Evacuation(CollectorModel heap, G1OldRegions old, int obtainableRegions) {
        this.heap = heap;
        this.old = old;
        region = heap.sizes.regionBytes();
        obtainable = obtainableRegions;
        room = obtainable * region + old.tail();
    }

    /** Makes the pause a mixed one. */
    void addCandidates(int committed, double budgetBytes) {
        old.takeCandidates(heap.now, committed, budgetBytes, room, moved);
    }

    Outcome run(int youngRegions, int survivorLimit) {
        // These can wait, so young has first call on the room.
        old.takeRetained(heap.now, room / 2, moved);
        double oldWork = moved.work();
        long toSpace = Math.min(survivorLimit, Math.max(0, obtainable - units(moved.bytes(), region))) * region;
        Scavenge result =
                heap.young.scavenge(heap.now, heap.threshold, heap.settings.maxTenuringThreshold(), toSpace, this);
        heap.ledger.citeIf(result.overflowed(), Rule.SURVIVOR_OVERFLOW);
        long waste = Math.max(0, Math.min((long) (BUFFER_WASTE * result.promotedBytes()), room - moved.bytes()));
        moved.addGarbage(waste);
        heap.ledger.toOld(Trace.UNKNOWN_SITE, lastRule, waste);
        old.placeMixed(moved, heap.random);
        if (result.strandedBytes() > 0) {
            strand(youngRegions);
        }
        return new Outcome(result.work() + oldWork, moved.bytes() + result.survivedBytes(), result.strandedBytes() > 0);
    }

    @Override
    public void reserve(long survivorBytes) {
        room -= units(survivorBytes, region) * region;
    }

    @Override
    public long take(Cohort from, int i, long bytes, PromotionRule rule) {
        long taken = Math.min(bytes, from.fitting(i, room - moved.bytes()));
        moved.add(from, i, taken);
        heap.ledger.toOld(from.site(i), rule, taken);
        lastRule = rule;
        return taken;
    }

    /** What found no room lies in clusters all over young, and each region with one becomes old, garbage and all. */
    private void strand(int youngRegions) {
        heap.ledger.cite(Rule.EVACUATION_FAILURE);
        Cohort stranded = heap.young.eden;
        // It is chance whether the last objects to be copied are scattered, or one structure that fills a region.
        double clusterBytes =
                old.clusterBytes() * Math.pow((double) region / old.clusterBytes(), heap.random.nextDouble());
        double clusters = 0;
        for (int i = 0; i < stranded.count(); i++) {
            heap.ledger.toOld(stranded.site(i), PromotionRule.SURVIVOR_OVERFLOW, stranded.bytes(i));
            clusters += stranded.bytes(i) / Math.max((double) stranded.size(i), clusterBytes);
        }
        long usedBefore = old.used();
        old.retain(stranded, (int) Math.ceil(youngRegions * (1 - Math.exp(-clusters / youngRegions))), heap.now);
        long garbage = old.used() - usedBefore - stranded.bytes();
        heap.ledger.toOld(Trace.UNKNOWN_SITE, PromotionRule.SURVIVOR_OVERFLOW, garbage);
        stranded.clear();
        heap.young.edenUsed = 0;
    }
}
