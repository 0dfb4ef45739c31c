package dev.tenure.simulator.model;

import static dev.tenure.simulator.flags.Alignment.clamp;
import static dev.tenure.simulator.flags.Alignment.units;

import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection.Kind;
import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.trace.Trace;

/**
 * The G1 collector: a heap of equal regions, young pauses sized to a goal, concurrent marking, and mixed pauses that
 * also collect the emptiest old regions. Regions have no addresses here, so a humongous object always finds the free
 * ones side by side. Remembered sets show only in the cost of a pause.
 */
final class G1Model extends CollectorModel {
    private enum Phase {
        YOUNG_ONLY,
        MARKING,
        REBUILDING,
        BEFORE_MIXED,
        MIXED
    }

    /** Remark's place between the start of marking and Cleanup. */
    private static final double REMARK_SHARE = 0.6;

    private static final int SURVIVAL_BINS = 4;
    private static final int REGIONS_PER_BIN = 8;

    private final G1OldRegions old;
    private final G1YoungSizer youngSizer;
    private final G1HeapSizer heapSizer;
    private final G1Ihop ihop;
    private final long region;
    private final int maxRegions;

    /** Class-data sharing maps two regions on JDK 17; the starting heap's bytes account for one. */
    private final int archiveRegions;

    private Phase phase = Phase.YOUNG_ONLY;
    private int committed;
    private int youngTarget;
    private int edenLimit;
    private boolean preventive;
    private boolean markingRequested;
    private double markingStart = Double.NaN;
    private double rebuildMillis;
    private long wake = Trace.NEVER;
    private long lastPauseClock;
    private int oldRegionsAfterPause;

    G1Model(Trace trace, ModelOptions options) {
        super(trace, options, options.settings().sizes().regionBytes() / 2 + 1);
        old = new G1OldRegions(settings);
        youngSizer = new G1YoungSizer(settings, trace.start().isRunning());
        heapSizer = new G1HeapSizer(settings);
        ihop = new G1Ihop(settings);
        region = sizes.regionBytes();
        maxRegions = (int) (sizes.maxHeap() / region);
        archiveRegions = settings.jdk() == 17 && trace.start().oldBytes() > 0 ? 1 : 0;
        committed = (int) Math.min(maxRegions, sizes.initialHeap() / region + 2L * archiveRegions);
        young.holdersFreed(0);
        planYoung();
    }

    @Override
    void inherit(Cohort objects) {
        Cohort fitting = objects;
        if (objects.bytes() > 0.9 * sizes.maxHeap()) {
            fitting = new Cohort();
            fitting.addLive(objects, 0);
        }
        old.placeMixed(fitting, random);
        outOfMemory = oldRegions() >= maxRegions;
        committed = Math.max(committed, heapSizer.byFreeRatios(committed, oldRegions()));
        oldRegionsAfterPause = oldRegions();
        planYoung();
    }

    @Override
    long edenRoom() {
        return edenLimit * region - young.edenUsed;
    }

    @Override
    Spaces spaces() {
        long survivors = Math.max(survivorRegions(), survivorLimit()) * region;
        long eden = Math.max(edenLimit, edenRegions()) * region;
        long oldCapacity = Math.max(oldRegions() * region, committed * region - eden - survivorRegions() * region);
        return new Spaces(young.edenUsed, eden, young.survivors.bytes(), survivors, old.used(), oldCapacity);
    }

    @Override
    void edenFull() {
        ledger.cite(preventive ? Rule.PREVENTIVE_COLLECTION : Rule.YOUNG_TARGET);
        pause(Trigger.EDEN_FULL);
        if (!makeRoom(1)) {
            fullCollection(Trigger.EDEN_FULL);
            // As in the other models: a heap that is all but full after compaction does nothing but collect.
            outOfMemory |= !makeRoom((int) Math.ceil(HOPELESS_SHARE * maxRegions));
        }
        limitEden();
    }

    @Override
    void allocate(LargeObject object) {
        int needed = old.regionsFor(object);
        if (needsMarking(object.bytes())) {
            markingRequested = true;
            pause(Trigger.HUMONGOUS_ALLOCATION);
        }
        if (isPreventiveDue(edenRegions(), needed) || !makeRoom(needed)) {
            pause(Trigger.HUMONGOUS_ALLOCATION);
        }
        for (int attempt = 0; !makeRoom(needed); attempt++) {
            if (attempt == 2) {
                outOfMemory = true;
                return;
            }
            ledger.citeIf(attempt == 1, Rule.LAST_DITCH);
            fullCollection(Trigger.HUMONGOUS_ALLOCATION);
        }
        old.add(object);
        ledger.toOld(object.site(), PromotionRule.HUMONGOUS, object.bytes());
        limitEden();
    }

    @Override
    void systemGc() {
        if (flags.isOn(Flag.ExplicitGCInvokesConcurrent)) {
            startMarkingNow(Trigger.SYSTEM_GC);
        } else {
            fullCollection(Trigger.SYSTEM_GC);
        }
    }

    @Override
    void metaspaceFull() {
        if (metaspace.isExhausted(now)) {
            fullCollection(Trigger.METASPACE);
        } else {
            startMarkingNow(Trigger.METASPACE);
        }
    }

    private void startMarkingNow(Trigger trigger) {
        if (phase != Phase.MARKING && phase != Phase.REBUILDING) {
            phase = Phase.YOUNG_ONLY;
            markingRequested = true;
            pause(trigger);
        }
    }

    @Override
    long nextWake() {
        return wake;
    }

    @Override
    void wake() {
        ledger.begin(Kind.CONCURRENT, Trigger.CONCURRENT_CYCLE, spaces());
        if (phase == Phase.MARKING) {
            ledger.citeIf(old.reclaimUnmarked(), Rule.REMARK_RECLAIM);
            young.holdersFreed(old.markedAt());
            if (settings.jdk() > 11) {
                int used = committed - freeRegions();
                resize(Math.max(
                        used, heapSizer.byFreeRatios(committed, used - (settings.jdk() > 21 ? edenRegions() : 0))));
            }
            metaspace.collected(now);
            phase = Phase.REBUILDING;
            wake = clockAfter(rebuildMillis);
        } else {
            old.chooseCandidates(committed * region);
            ledger.citeIf(old.hasCandidates(), Rule.MIXED_CANDIDATES);
            phase = old.hasCandidates() ? Phase.BEFORE_MIXED : Phase.YOUNG_ONLY;
            wake = Trace.NEVER;
        }
        limitEden();
        finish(costs.fixedMillis(), 0);
    }

    /** A young or mixed pause. */
    private void pause(Trigger trigger) {
        boolean mixed = phase == Phase.MIXED;
        ledger.begin(mixed ? Kind.MIXED : Kind.YOUNG, trigger, spaces());
        if (mixed && !Double.isNaN(markingStart)) {
            ihop.marked(mutatorMillis() - markingStart);
            markingStart = Double.NaN;
        }
        int max = settings.maxTenuringThreshold();
        threshold = young.ages.threshold(survivorLimit() * region * flags.share(Flag.TargetSurvivorRatio), max);
        ledger.citeIf(threshold < max, Rule.DYNAMIC_THRESHOLD);
        observeSurvival();
        double work = evacuate(mixed);
        ledger.citeIf(old.reclaimEagerly(now) > 0, Rule.EAGER_RECLAIM);
        committed = Math.max(committed, oldRegions() + survivorRegions());
        resize(heapSizer.afterYoung(committed));
        advancePhase(trigger);
        planYoung();
        if (!mixed) {
            double millis = mutatorMillis() - trace.mutatorMillis().at(lastPauseClock);
            long grown = Math.max(0, oldRegions() - oldRegionsAfterPause) * region;
            ihop.allocated(grown, millis, youngSizer.wanted() * region);
        }
        oldRegionsAfterPause = oldRegions();
        lastPauseClock = now;
        finish(costs.youngMillis(work), work);
    }

    /** Copies the collection set's live objects into free regions, and returns the work. */
    private double evacuate(boolean mixed) {
        int youngRegions = edenRegions() + survivorRegions();
        G1Evacuation evacuation = new G1Evacuation(this, old, maxRegions - oldRegions() - youngRegions);
        if (mixed) {
            double spareMillis = youngSizer.spareMillis(edenRegions(), young.survivors.bytes());
            evacuation.addCandidates(committed, spareMillis / youngSizer.copyMillis(1));
        }
        G1Evacuation.Outcome outcome = evacuation.run(youngRegions, survivorLimit());
        double work = withFirstTouch(outcome.work());
        if (!outcome.failed()) {
            youngSizer.timed(costs.fixedMillis(), work * costs.copyMillis(), outcome.copiedBytes());
        }
        return work;
    }

    /** Samples are too few to give each eden region a survival rate of its own, so neighbours share one. */
    private void observeSurvival() {
        int regions = edenRegions();
        int bins = (int) clamp(regions / REGIONS_PER_BIN, 1, SURVIVAL_BINS);
        long[] live = allocations.liveSmallBytes(lastPauseClock, now, bins);
        double[] rates = new double[regions];
        for (int i = 0; i < regions; i++) {
            rates[i] = Math.min(1, (double) live[bins - 1 - i * bins / regions] * bins / (regions * region));
        }
        youngSizer.edenCollected(rates);
        if (young.survivors.bytes() > 0) {
            youngSizer.survivorsCollected((double) young.survivors.liveBytes(now) / young.survivors.bytes());
        }
    }

    private void advancePhase(Trigger trigger) {
        if (markingRequested && phase == Phase.YOUNG_ONLY) {
            markingRequested = false;
            boolean undone = trigger == Trigger.HUMONGOUS_ALLOCATION && settings.jdk() >= 17 && !needsMarking(0);
            if (!undone) {
                startMarking();
            }
            return;
        }
        if (phase == Phase.BEFORE_MIXED || phase == Phase.MIXED) {
            phase = old.hasCandidates() ? Phase.MIXED : Phase.YOUNG_ONLY;
        }
        markingRequested = needsMarking(0);
    }

    private void startMarking() {
        ledger.cite(Rule.MARKING_START);
        ledger.countCycle();
        double millis = costs.markingMillis(old.mark(now) + young.survivors.work());
        phase = Phase.MARKING;
        markingStart = mutatorMillis();
        wake = clockAfter(REMARK_SHARE * millis);
        rebuildMillis = (1 - REMARK_SHARE) * millis;
    }

    private boolean needsMarking(long request) {
        return phase == Phase.YOUNG_ONLY && oldRegions() * region + request > ihop.threshold(committed * region);
    }

    private void fullCollection(Trigger trigger) {
        ledger.begin(Kind.FULL, trigger, spaces());
        Cohort live = old.takeAll(now);
        Cohort fromYoung = young.takeLive(now);
        for (int i = 0; i < fromYoung.count(); i++) {
            ledger.toOld(fromYoung.site(i), PromotionRule.FULL_COMPACTION, fromYoung.bytes(i));
        }
        live.addAll(fromYoung);
        young.holdersFreed(now);
        old.place(live);
        outOfMemory |= oldRegions() > maxRegions;
        phase = Phase.YOUNG_ONLY;
        markingStart = Double.NaN;
        wake = Trace.NEVER;
        resize(heapSizer.byFreeRatios(committed, oldRegions()));
        metaspace.collected(now);
        markingRequested = needsMarking(0);
        oldRegionsAfterPause = oldRegions();
        lastPauseClock = now;
        planYoung();
        double work = live.work();
        finish(costs.fullMillis(work), work);
    }

    private void finish(double millis, double work) {
        heapSizer.paused(wallMillis() + millis, millis);
        endPause(millis, work, threshold);
    }

    private void resize(int regions) {
        ledger.citeIf(regions != committed, Rule.HEAP_RESIZE);
        committed = regions;
    }

    /** Commits regions until so many are free, and returns whether that could be done. */
    private boolean makeRoom(int regions) {
        int wanted = committed + Math.max(0, regions - freeRegions());
        if (wanted <= maxRegions) {
            committed = wanted;
        }
        return wanted <= maxRegions;
    }

    private void planYoung() {
        long oldBytes = phase == Phase.MIXED ? old.leastMixedBytes() : -1;
        youngTarget = youngSizer.target(committed, freeRegions(), survivorRegions(), young.survivors.bytes(), oldBytes);
        limitEden();
    }

    /** Eden ends at the target, when no committed region is free, or when a preventive collection is due. */
    private void limitEden() {
        int unhindered = Math.min(youngTarget - survivorRegions(), edenRegions() + freeRegions());
        int low = Math.min(unhindered, Math.max(1, edenRegions()));
        int high = unhindered;
        while (low < high) {
            int eden = (low + high) >>> 1;
            boolean due = isPreventiveDue(eden, 1);
            low = due ? low : eden + 1;
            high = due ? eden : high;
        }
        edenLimit = low;
        preventive = edenLimit < unhindered;
    }

    private boolean isPreventiveDue(int eden, int request) {
        if (settings.jdk() < 17 || settings.jdk() > 19 || (eden + survivorRegions() == 0 && !old.hasCandidates())) {
            return false;
        }
        long needed = youngSizer.regionsNeeded(eden, young.survivors.bytes(), old.leastMixedBytes());
        return needed > maxRegions - oldRegions() - survivorRegions() - eden - request;
    }

    private int survivorLimit() {
        return (int) units(youngTarget, flags.get(Flag.SurvivorRatio));
    }

    private int edenRegions() {
        return (int) units(young.edenUsed, region);
    }

    private int survivorRegions() {
        return (int) units(young.survivors.bytes(), region);
    }

    private int oldRegions() {
        return old.regions() + archiveRegions;
    }

    private int freeRegions() {
        return committed - oldRegions() - survivorRegions() - edenRegions();
    }
}
