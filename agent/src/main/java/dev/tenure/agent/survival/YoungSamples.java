package dev.tenure.agent.survival;

import dev.tenure.agent.jvm.CollectorBeans;
import dev.tenure.agent.sampling.Density;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Promotion;
import java.lang.ref.PhantomReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** The samples in eden and survivor space, and what each collection did to them. */
final class YoungSamples {
    /** A last resort: sampling thins out long before. */
    private static final int MAX = 24_000;

    private final CollectorBeans collectors;
    private final OldSamples old;
    private final Density density;
    private final Consumer<Event> events;
    private List<Sample> samples = new ArrayList<>();

    YoungSamples(CollectorBeans collectors, OldSamples old, Density density, Consumer<Event> events) {
        this.collectors = collectors;
        this.old = old;
        this.density = density;
        this.events = events;
    }

    int count() {
        return samples.size();
    }

    void add(Sample sample) {
        if (samples.size() >= MAX) {
            samples = Thinning.halve(samples, events);
        }
        samples.add(sample);
    }

    /** Settles each sample that has met a collection, and gives those that stay young a new reference. */
    Object[] inspect() {
        List<Sample> staying = new ArrayList<>();
        List<Object> references = new ArrayList<>();
        Counts counts = Counts.of(collectors);
        for (Sample sample : samples) {
            PhantomReference<Object> reference = Objects.requireNonNull(sample.reference);
            Object object = Ages.referent(reference);
            int age = object == null ? 0 : Ages.of(object);
            int referenceAge = Ages.of(reference);
            // The ages mean nothing unless they belong to these counts.
            while (!counts.areCurrent(collectors)) {
                counts = Counts.of(collectors);
                age = object == null ? 0 : Ages.of(object);
                referenceAge = Ages.of(reference);
            }
            // The last young collection that could clear the reference: the last that did not promote it.
            int sighted = sample.referenceAgeZero + referenceAge;
            if (object == null) {
                died(sample, sighted, counts);
            } else if (staysYoung(sample, object, age, sighted, counts)) {
                // Renewed, or its age alone would promote it in the end.
                sample.reference = new PhantomReference<>(object, null);
                sample.referenceAgeZero = counts.young();
                staying.add(sample);
                references.add(sample.reference);
            }
            // An abandoned reference that was promoted would stay strong until old is collected.
            reference.clear();
        }
        samples = staying;
        return references.toArray();
    }

    private void died(Sample sample, int sighted, Counts counts) {
        int deadBy = counts.full() > sample.fullCount ? counts.number() : sighted + counts.full();
        events.accept(new Death(sample.id, sample.aliveAt, Math.max(deadBy, sample.aliveAt + 1)));
        judge(sample, Density.DIED_YOUNG);
    }

    private boolean staysYoung(Sample sample, Object object, int age, int sighted, Counts counts) {
        if (counts.full() > sample.fullCount) {
            sample.aliveAt = counts.number();
            promote(
                    sample,
                    object,
                    counts,
                    counts.number(),
                    Promotion.Route.COMPACTED,
                    sample.youngAt - sample.ageZero);
            return false;
        }
        int survived = counts.young() - sample.ageZero;
        if (age == Ages.UNKNOWN && survived <= Ages.MAX) {
            // Locked: whether it is still young shows later, as a promoted object keeps its age.
            return true;
        }
        // Failed evacuation resets the age, hence the lower bound.
        int promotedAt = Math.max(sample.youngAt + 1, sample.ageZero + 1 + (age == Ages.UNKNOWN ? Ages.MAX : age));
        int seenAlive = Math.min(sighted, promotedAt) + counts.full();
        if (seenAlive > sample.aliveAt) {
            sample.aliveAt = seenAlive;
            judge(sample, Density.SURVIVED);
        }
        if (promotedAt > counts.young()) {
            sample.youngAt = counts.young();
            return true;
        }
        promote(
                sample,
                object,
                counts,
                promotedAt + counts.full(),
                Promotion.Route.COPIED,
                promotedAt - 1 - sample.ageZero);
        return false;
    }

    private void promote(Sample sample, Object object, Counts counts, int collection, Promotion.Route route, int age) {
        events.accept(new Promotion(sample.id, collection, route, age, sample.aliveAt));
        judge(sample, Density.SURVIVED);
        old.add(sample, object, counts.number());
    }

    private void judge(Sample sample, float worth) {
        if (!sample.judged) {
            sample.judged = true;
            density.learn(sample.kind, worth);
        }
    }
}
