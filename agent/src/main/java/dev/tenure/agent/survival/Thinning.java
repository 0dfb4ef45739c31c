package dev.tenure.agent.survival;

import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Unfollowed;
import java.util.List;

/** Bounds the samples that are followed. Which ones go does not depend on their fate, so estimates stay unbiased. */
final class Thinning {
    private Thinning() {}

    /** Lets go of every other sample. */
    static void halve(List<Sample> samples, WeakHandles handles, List<Event> events) {
        int kept = 0;
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (i % 2 == 0) {
                samples.set(kept++, sample);
            } else {
                events.add(new Unfollowed(sample.id, sample.aliveAt));
                sample.release(handles);
            }
        }
        samples.subList(kept, samples.size()).clear();
    }
}
