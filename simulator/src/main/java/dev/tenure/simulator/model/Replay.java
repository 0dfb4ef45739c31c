package dev.tenure.simulator.model;

import dev.tenure.simulator.Rule;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.flags.Flag;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Allocations.LargeObject;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;

/** Moves the clock from one event to the next: eden full, a large object, {@code System.gc()}, a concurrent phase. */
final class Replay {
    private Replay() {}

    static Simulation ofCollector(Trace trace, ModelOptions fresh) {
        ModelOptions options = fresh.withSettings(grown(fresh.settings(), trace.start()));
        return run(
                switch (options.settings().collector()) {
                    case SERIAL -> new SerialModel(trace, options);
                    case PARALLEL -> new ParallelModel(trace, options);
                    case G1 -> new G1Model(trace, options);
                    case CMS -> new CmsModel(trace, options);
                });
    }

    static Simulation ofTextbook(Trace trace, ModelOptions options) {
        return run(new TextbookModel(trace, options));
    }

    /** A running JVM's heap has already grown, and would have under other flags too, as far as they let it. */
    private static Settings grown(Settings settings, StartingHeap start) {
        long bytes = Math.min(start.committedBytes(), settings.sizes().maxHeap());
        return bytes <= settings.sizes().initialHeap()
                ? settings
                : settings.with(Flags.of(
                        "-XX:InitialHeapSize=" + bytes,
                        "-Xmx" + settings.sizes().maxHeap()));
    }

    private static Simulation run(CollectorModel heap) {
        fillFromStart(heap);
        long length = heap.trace.length();
        long[] explicit = heap.flags.isOn(Flag.DisableExplicitGC) ? new long[0] : heap.trace.explicitCollections();
        int calls = 0;
        while (!heap.outOfMemory && heap.ledger.pauseMillis() <= heap.pauseLimitMillis) {
            long call = calls < explicit.length ? explicit[calls] : Trace.NEVER;
            long large = heap.allocations.nextLargeBirth();
            long crossing = heap.metaspace.nextCrossing();
            long wake = heap.nextWake();
            if (call <= heap.now) {
                calls++;
                heap.systemGc();
            } else if (heap.now >= length) {
                break;
            } else if (wake <= heap.now) {
                heap.wake();
            } else if (crossing <= heap.now) {
                heap.ledger.cite(Rule.METASPACE_THRESHOLD);
                heap.metaspaceFull();
                heap.metaspace.makeRoom(heap.now);
                heap.outOfMemory |= heap.metaspace.isExhausted(heap.now);
            } else if (large <= heap.now) {
                LargeObject object = heap.allocations.takeLarge();
                heap.allocate(object);
                heap.now += heap.outOfMemory ? 0 : object.bytes();
            } else if (heap.edenRoom() <= 0) {
                heap.edenFull();
            } else {
                long next = Math.min(Math.min(length, call), Math.min(large, Math.min(crossing, wake)));
                long step = Math.min(heap.edenRoom(), next - heap.now);
                heap.young.edenUsed += step;
                heap.now += step;
            }
        }
        return heap.ledger.close(Math.min(heap.now, length), heap.outOfMemory);
    }

    /** What does not fit in this heap's young spaces would have been collected before: its live part starts in old. */
    private static void fillFromStart(CollectorModel heap) {
        StartingHeap start = heap.trace.start();
        long survivorTop = start.oldBytes() + start.survivorBytes();
        long survivorBytes = Math.min(start.survivorBytes(), heap.spaces().survivorCapacity());
        long edenBytes = Math.min(start.edenBytes(), heap.edenRoom());
        long oldTop = survivorTop - survivorBytes;
        long edenBottom = survivorTop + start.edenBytes() - edenBytes;
        Cohort old = heap.allocations.starting(0, oldTop, 0);
        old.addLive(heap.allocations.starting(survivorTop, edenBottom, 0), 0);
        heap.inherit(old);
        heap.young.survivors.addAll(heap.allocations.starting(oldTop, survivorTop, 1));
        heap.young.eden.addAll(heap.allocations.starting(edenBottom, edenBottom + edenBytes, 0));
        heap.young.edenUsed = edenBytes;
    }
}
