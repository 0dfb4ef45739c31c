package dev.tenure.simulator.model;

import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.trace.Trace;
import java.util.SplittableRandom;

/** One collector's heap during one simulation. {@link Replay} tells it what the program does. */
abstract class CollectorModel {
    /** From this size, it matters whether an object fits in what is left of eden. */
    static final long LARGE_BYTES = 256 * 1024;

    /**
     * With less than this share of the heap free after a full collection, the JVM does little but collect until the
     * error comes. Samples cannot resolve so fine a margin, so it counts as out of memory.
     */
    static final double HOPELESS_SHARE = 0.005;

    final Trace trace;
    final Settings settings;
    final Flags flags;
    final HeapSizes sizes;
    final PauseCosts costs;
    final double pauseLimitMillis;
    final Ledger ledger;
    final Allocations allocations;
    final YoungGeneration young;
    final Metaspace metaspace;
    final SplittableRandom random;

    long now;
    int threshold;
    boolean outOfMemory;

    private long touchedBytes;

    CollectorModel(Trace trace, ModelOptions options, long largeBytes) {
        this.trace = trace;
        settings = options.settings();
        flags = settings.flags();
        sizes = settings.sizes();
        costs = options.costs();
        pauseLimitMillis = options.pauseLimitMillis();
        ledger = new Ledger(options.detail());
        random = new SplittableRandom(options.seed());
        allocations = new Allocations(trace, largeBytes);
        young = new YoungGeneration(allocations, random, options.nepotism());
        metaspace = new Metaspace(trace.metaspaceBytes(), flags);
        threshold = settings.maxTenuringThreshold();
        touchedBytes = flags.isOn(Flag.AlwaysPreTouch)
                ? sizes.maxHeap()
                : trace.start().oldBytes();
    }

    /** Takes in what was in old when the clock started. */
    abstract void inherit(Cohort old);

    /** The bytes of small objects that can be allocated before the collector has to act. */
    abstract long edenRoom();

    /** Makes room in eden, or runs out of memory. */
    abstract void edenFull();

    abstract void allocate(LargeObject object);

    abstract void systemGc();

    abstract void metaspaceFull();

    abstract Spaces spaces();

    /** The clock at which concurrent work next needs {@link #wake()}. */
    long nextWake() {
        return Trace.NEVER;
    }

    void wake() {}

    /** The time since the start, pauses included. */
    final double wallMillis() {
        return mutatorMillis() + ledger.pauseMillis();
    }

    final double mutatorMillis() {
        return trace.mutatorMillis().at(now);
    }

    /** The clock after the program has run for some more time. */
    final long clockAfter(double millis) {
        return trace.mutatorMillis().firstAbove(mutatorMillis() + millis, now);
    }

    /** Adds to a young collection's work that of the page faults in memory that it was the first to write to. */
    final double withFirstTouch(double work) {
        Spaces spaces = spaces();
        long fresh = Math.max(0, spaces.oldUsed() + spaces.survivorUsed() - touchedBytes);
        touchedBytes += fresh;
        return work + PauseCosts.firstTouchWork(fresh);
    }

    final void endPause(double millis, double work, int thresholdUsed) {
        ledger.end(now, millis, work, spaces(), thresholdUsed, young.ages);
    }
}
