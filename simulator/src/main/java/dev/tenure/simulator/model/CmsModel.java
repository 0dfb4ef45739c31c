package dev.tenure.simulator.model;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.model.YoungGeneration.Scavenge;
import dev.tenure.simulator.trace.Trace;

/**
 * ParNew with Concurrent Mark Sweep, of JDK 8 and 11. Young follows Serial's rules. Old is swept while the program runs,
 * and compacted only by the full collection that follows when a cycle comes too late or old is too fragmented.
 */
final class CmsModel extends SerialModel {
    private enum Phase {
        IDLE,
        MARKING,
        /** Remark waits to fall halfway between two young collections. */
        PRECLEANING,
        SWEEPING
    }

    private static final double FIRST_CYCLE_OCCUPANCY = 0.5;
    private static final double SAFETY = 0.9;
    private static final double LONGEST_PRECLEAN_MILLIS = 5000;
    private static final double SWEEP_SHARE = 0.5;

    private final FreeListOld freeLists;
    private final PaddedAverage cycleMillis = new PaddedAverage(25, 0);
    private final PaddedAverage youngPeriod = new PaddedAverage(25, 0);
    private final PaddedAverage oldGrowth = new PaddedAverage(25, 0);
    private Phase phase = Phase.IDLE;
    private long wake = Trace.NEVER;
    private long markedAt;
    private double markMillis;
    private double cycleStart;
    private double lastYoung;
    private long usedAfterYoung;
    private long capacityAfterCycle;

    CmsModel(Trace trace, ModelOptions options) {
        this(trace, options, new FreeListOld(options.settings().sizes()));
    }

    private CmsModel(Trace trace, ModelOptions options, FreeListOld old) {
        super(trace, options, old);
        freeLists = old;
        capacityAfterCycle = old.capacity;
    }

    @Override
    long roomWithoutCollection() {
        return old.available();
    }

    @Override
    boolean needsFullAfterYoung(long request, boolean oldExpanded) {
        return request > edenCapacity;
    }

    @Override
    long deadWood() {
        return 0;
    }

    @Override
    Scavenge youngCollection(Trigger trigger) {
        Scavenge result = super.youngCollection(trigger);
        youngPeriod.add(wallMillis() - lastYoung);
        oldGrowth.add((double) (old.used() - usedAfterYoung));
        lastYoung = wallMillis();
        usedAfterYoung = old.used();
        if (phase == Phase.PRECLEANING) {
            wake = Math.min(wake, now + edenCapacity / 2);
        } else if (result.strandedBytes() == 0) {
            startIfDue();
        }
        return result;
    }

    @Override
    void allocate(LargeObject object) {
        long usedBefore = old.used();
        super.allocate(object);
        if (old.used() > usedBefore) {
            startIfDue();
        }
    }

    @Override
    void systemGc() {
        if (flags.isOn(Flag.ExplicitGCInvokesConcurrent)) {
            youngCollection(Trigger.SYSTEM_GC);
            start(Trigger.SYSTEM_GC);
        } else {
            super.systemGc();
        }
    }

    @Override
    void metaspaceFull() {
        if (metaspace.isExhausted(now)) {
            super.metaspaceFull();
        } else {
            start(Trigger.METASPACE);
        }
    }

    @Override
    void fullCollection(Trigger trigger, boolean maximal, long capacityBefore) {
        ledger.citeIf(phase != Phase.IDLE && trigger != Trigger.SYSTEM_GC, Rule.CONCURRENT_MODE_FAILURE);
        ledger.citeIf(freeLists.isFragmented(), Rule.FRAGMENTATION);
        super.fullCollection(trigger, maximal, capacityBefore);
        endCycle();
    }

    @Override
    long nextWake() {
        return wake;
    }

    @Override
    void wake() {
        switch (phase) {
            case MARKING -> {
                phase = Phase.PRECLEANING;
                wake = clockAfter(LONGEST_PRECLEAN_MILLIS);
                if (young.edenUsed < edenCapacity / 10) {
                    wake = Math.min(wake, now + edenCapacity / 2 - young.edenUsed);
                }
            }
            case PRECLEANING -> {
                shortPause(Trigger.CONCURRENT_CYCLE);
                phase = Phase.SWEEPING;
                wake = clockAfter(SWEEP_SHARE * markMillis);
            }
            default -> {
                old.sweep(markedAt);
                resizeOld(old.capacity);
                metaspace.collected(now);
                cycleMillis.add(wallMillis() - cycleStart);
                endCycle();
            }
        }
    }

    private void endCycle() {
        phase = Phase.IDLE;
        wake = Trace.NEVER;
        usedAfterYoung = old.used();
        capacityAfterCycle = old.capacity;
    }

    private void startIfDue() {
        double occupancy = (double) old.used() / old.capacity;
        boolean due = occupancy > flags.share(Flag.CMSInitiatingOccupancyFraction) || !isYoungCollectionSafe();
        if (!flags.isOn(Flag.UseCMSInitiatingOccupancyOnly)) {
            due |= old.capacity > capacityAfterCycle
                    || (cycleMillis.average() == 0 ? occupancy >= FIRST_CYCLE_OCCUPANCY : wouldFillFirst());
        }
        if (due) {
            start(Trigger.CONCURRENT_CYCLE);
        }
    }

    /** Whether old would fill before a cycle ended that started only after the next young collection. */
    private boolean wouldFillFirst() {
        double room = SAFETY * (old.free() - promotion.padded());
        return room * youngPeriod.average() <= oldGrowth.average() * (cycleMillis.average() + youngPeriod.average());
    }

    private void start(Trigger trigger) {
        if (phase == Phase.IDLE) {
            ledger.countCycle();
            ledger.cite(Rule.CMS_START);
            shortPause(trigger);
            phase = Phase.MARKING;
            markedAt = now;
            cycleStart = wallMillis();
            markMillis = costs.markingMillis(freeLists.scanWork(now)) / (1 + SWEEP_SHARE);
            wake = clockAfter(markMillis);
        }
    }

    /** Initial mark and Remark both take all of young as roots. */
    private void shortPause(Trigger trigger) {
        ledger.begin(Kind.CONCURRENT, trigger, spaces());
        endPause(costs.rootScanMillis(young.used()), 0, threshold);
    }
}
