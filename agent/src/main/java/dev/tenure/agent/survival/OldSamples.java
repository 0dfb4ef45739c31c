package dev.tenure.agent.survival;

import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import java.util.ArrayList;
import java.util.List;

/** The samples in the old generation. Their deaths show only when old is collected. */
final class OldSamples {
    private static final int MAX = 16_000;

    private final WeakHandles handles;
    private final List<Event> events;
    private final List<Sample> samples = new ArrayList<>();

    OldSamples(WeakHandles handles, List<Event> events) {
        this.handles = handles;
        this.events = events;
    }

    void add(Sample sample) {
        if (samples.size() >= MAX) {
            Thinning.halve(samples, handles, events);
        }
        samples.add(sample);
    }

    /** Notes which are dead after an old collection. If another comes meanwhile, this is done again for that one. */
    void look(OldCollection collection) {
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (WeakHandles.address(sample.handle) == 0) {
                sample.deadBy = Math.max(collection.beganBy(), sample.aliveAt + 1);
            }
        }
    }

    /** Reports what the last look found. */
    void settle(Inspection inspection) {
        int kept = 0;
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (sample.deadBy != Sample.NONE) {
                events.add(new Death(sample.id, sample.aliveAt, sample.deadBy));
                sample.release(handles);
                continue;
            }
            if (inspection.scope() == Inspection.Scope.FULL || sample.oldSince <= inspection.oldSince()) {
                sample.aliveAt = Math.max(sample.aliveAt, inspection.collection());
            }
            samples.set(kept++, sample);
        }
        samples.subList(kept, samples.size()).clear();
    }

    void release() {
        Sample.releaseAll(samples, handles);
    }
}
