package dev.tenure.agent.survival;

import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Unfollowed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Bounds the samples that are followed. Which ones go does not depend on their fate, so estimates stay unbiased. */
final class Thinning {
    private Thinning() {}

    /** Lets go of every other sample. */
    static List<Sample> halve(List<Sample> samples, Consumer<Event> events) {
        List<Sample> kept = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (i % 2 == 0) {
                kept.add(sample);
            } else {
                events.accept(new Unfollowed(sample.id, sample.aliveAt));
                Objects.requireNonNull(sample.reference).clear();
            }
        }
        return kept;
    }
}
