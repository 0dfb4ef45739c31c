package dev.tenure.agent.survival;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.CollectorBeans;
import dev.tenure.agent.jvm.HeapMap;
import dev.tenure.agent.sampling.Density;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Promotion;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The thread that takes in new samples, and looks at all of them after each collection. */
public final class Tracker implements Runnable {
    private static final long BUSY_POLL_MILLIS = 20;
    private static final long IDLE_POLL_MILLIS = 100;
    private static final int MIN_SPARES = 128;
    private static final int MAX_SPARES = 16_384;

    private final CollectorBeans collectors;
    private final Nursery nursery;
    private final Density density;
    private final Consumer<List<Event>> out;
    private final AgentAllocation agentAllocation;

    private final List<Event> events = new ArrayList<>();
    private final OldReferences oldReferences = new OldReferences();
    private final OldSamples old = new OldSamples(oldReferences, events::add);
    private final YoungSamples young;
    private final @Nullable HumongousSamples humongous;
    private final MarkingCanaries canaries = new MarkingCanaries();
    private final ReferenceQueue<Object> alarms = new ReferenceQueue<>();
    private final WeakReference<Object> stopAlarm = new WeakReference<>(null, alarms);
    private final Runnable awaitCollection = this::awaitCollection;

    private Counts inspected;
    private Nursery.Spares spares = new Nursery.Spares(0);
    private int sparesHeld;
    private int nextId;
    private int restockedAt;
    private int recentSamples = 2 * MIN_SPARES;
    private long allocationMark;
    private volatile boolean stopping;

    /** @param out takes each batch of events, and must not keep the list */
    public Tracker(
            CollectorBeans collectors,
            @Nullable HeapMap heap,
            Nursery nursery,
            Density density,
            AgentAllocation agentAllocation,
            Consumer<List<Event>> out) {
        this.collectors = collectors;
        this.nursery = nursery;
        this.density = density;
        this.agentAllocation = agentAllocation;
        this.out = out;
        young = new YoungSamples(collectors, old, density, events::add);
        humongous = heap == null ? null : new HumongousSamples(heap, events::add);
        inspected = Counts.of(collectors);
    }

    /** Makes {@link #run} take a last look and return. */
    public void stop() {
        stopping = true;
        stopAlarm.enqueue();
    }

    @Override
    public void run() {
        for (boolean last = false; !last; ) {
            last = stopping;
            // The spares go first, as the application needs them at once.
            sparesHeld = 0;
            Nursery.Spares fresh = offerSpares(MIN_SPARES + recentSamples * 3 / 2);
            recentSamples = 0;
            Object[] renewed = inspect();
            Object[] pinned = Arrays.copyOf(renewed, renewed.length + fresh.references.length + 1);
            System.arraycopy(fresh.references, 0, pinned, renewed.length, fresh.references.length);
            // Cleared by the next collection, which wakes this thread.
            pinned[pinned.length - 1] = new WeakReference<>(new Object(), alarms);
            StackPins.hold(pinned, awaitCollection);
        }
    }

    private Nursery.Spares offerSpares(int wanted) {
        spares = new Nursery.Spares(collectors.agesObjects() ? Math.min(wanted, MAX_SPARES - sparesHeld) : 0);
        sparesHeld += spares.references.length;
        nursery.offer(spares);
        return spares;
    }

    private void awaitCollection() {
        long pause = BUSY_POLL_MILLIS;
        while (!stopping && inspected.areCurrent(collectors)) {
            try {
                alarms.remove(pause);
            } catch (InterruptedException e) {
                throw new AssertionError("the agent's threads take no interrupts", e);
            }
            if (!inspected.areCurrent(collectors)) {
                return;
            }
            int taken = takeIn();
            recentSamples += taken;
            pause = taken > 0 ? BUSY_POLL_MILLIS : IDLE_POLL_MILLIS;
            inspectMarking(inspected);
            publish();
            int left = spares.references.length - spares.taken.get();
            if (left < MIN_SPARES / 2 + 2 * taken && sparesHeld < MAX_SPARES && collectors.agesObjects()) {
                StackPins.hold(offerSpares(Math.max(4 * taken, sparesHeld / 2)).references, awaitCollection);
            }
        }
    }

    private int takeIn() {
        List<Sample> samples = nursery.drain();
        for (Sample sample : samples) {
            sample.id = nextId++;
            events.add(Objects.requireNonNull(sample.birth));
            sample.birth = null;
            if (sample.address != 0 && humongous != null) {
                humongous.add(sample);
            } else if (sample.reference != null && sample.oldSince < 0) {
                young.add(sample);
            } else if (sample.reference != null) {
                bornOld(sample, sample.reference);
            }
        }
        density.pace(samples.size(), young.count());
        return samples.size();
    }

    private void bornOld(Sample sample, PhantomReference<Object> reference) {
        events.add(new Promotion(sample.id, sample.aliveAt, Promotion.Route.DIRECT, 0, sample.aliveAt));
        Object object = Ages.referent(reference);
        if (object == null) {
            events.add(
                    new Death(sample.id, sample.aliveAt, Counts.of(collectors).number()));
        } else {
            old.add(sample, object, sample.oldSince);
        }
    }

    /** Returns the references of the samples that are still young. */
    private Object[] inspect() {
        Counts counts = Counts.of(collectors);
        recentSamples += takeIn();
        boolean afterFull = counts.full() > inspected.full();
        if (afterFull) {
            canaries.clear();
            inspectOld(new Inspection(Inspection.Scope.FULL, counts.number(), counts.number() - 1), counts.number());
        } else {
            inspectMarking(counts);
        }
        if (counts.number() > restockedAt) {
            oldReferences.collected();
        }
        Object[] references = young.inspect();
        if (counts.number() > inspected.number() && !afterFull) {
            Inspection inspection = new Inspection(Inspection.Scope.YOUNG, counts.number(), 0);
            if (humongous != null) {
                int latest = Counts.of(collectors).number();
                humongous.inspect(inspection, latest, latest);
            }
            events.add(inspection);
        }
        if (collectors.isG1()) {
            oldReferences.restock(young.count());
            restockedAt = Counts.of(collectors).number();
            canaries.leave(restockedAt);
        }
        inspected = counts;
        publish();
        return references;
    }

    private void inspectMarking(Counts counts) {
        MarkingCanaries.Marking marking = canaries.marking(counts.number());
        // A full collection clears the canaries too.
        if (marking != null && collectors.full() == inspected.full()) {
            inspectOld(marking.inspection(), marking.beganBy());
        }
    }

    private void inspectOld(Inspection inspection, int beganBy) {
        old.inspect(inspection, beganBy);
        if (humongous != null) {
            humongous.inspect(inspection, beganBy, Counts.of(collectors).number());
        }
        events.add(inspection);
    }

    private void publish() {
        allocationMark = agentAllocation.addSince(allocationMark);
        if (!events.isEmpty()) {
            out.accept(events);
            events.clear();
        }
    }
}
