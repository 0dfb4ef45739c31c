package dev.tenure.agent.survival;

import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** The samples in the old generation. Their deaths show only when old is collected. */
final class OldSamples {
    private static final int MAX = 16_000;

    private final Consumer<Event> events;
    private final OldReferences references;
    private List<Sample> samples = new ArrayList<>();

    OldSamples(OldReferences references, Consumer<Event> events) {
        this.references = references;
        this.events = events;
    }

    void add(Sample sample, Object object, int collection) {
        if (samples.size() >= MAX) {
            samples = Thinning.halve(samples, events);
        }
        // A marking can judge the sample only once its reference is old too.
        sample.oldSince = references.isEmpty() ? collection + 1 : collection;
        sample.reference = references.to(object);
        samples.add(sample);
    }

    /** Looks at the samples after the old collection that the inspection describes, which began by some collection. */
    void inspect(Inspection inspection, int beganBy) {
        List<Sample> alive = new ArrayList<>(samples.size());
        for (Sample sample : samples) {
            // Not by reading it, which would keep the object alive through a marking that has begun.
            if (Objects.requireNonNull(sample.reference).refersTo(null)) {
                events.accept(new Death(sample.id, sample.aliveAt, Math.max(beganBy, sample.aliveAt + 1)));
                continue;
            }
            if (inspection.scope() == Inspection.Scope.FULL || sample.oldSince <= inspection.oldSince()) {
                sample.aliveAt = Math.max(sample.aliveAt, inspection.collection());
            }
            alive.add(sample);
        }
        samples = alive;
    }
}
