package dev.tenure.agent.survival;

import dev.tenure.agent.gc.HeapMap;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** G1's humongous arrays, followed by address alone. There cannot be more of them than regions. */
final class HumongousSamples {
    private final HeapMap heap;
    private final List<Event> events;
    private final Map<Long, Sample> byAddress = new LinkedHashMap<>();

    HumongousSamples(HeapMap heap, List<Event> events) {
        this.heap = heap;
        this.events = events;
    }

    void add(Sample sample) {
        sample.oldSince = sample.aliveAt;
        Sample former = byAddress.put(sample.address, sample);
        if (former != null) {
            // Its regions were freed and taken again before they were looked at.
            died(former, sample.aliveAt);
        }
    }

    /**
     * @param beganBy the collection by which what is inspected had begun
     * @param latest the number of the last collection, which may itself have freed an array of primitives
     */
    void inspect(Inspection inspection, int beganBy, int latest) {
        for (Iterator<Sample> samples = byAddress.values().iterator(); samples.hasNext(); ) {
            Sample sample = samples.next();
            if (!heap.startsHumongous(sample.address)) {
                samples.remove();
                died(sample, sample.primitive ? latest : beganBy);
            } else if (sample.primitive || inspection.scope() != Inspection.Scope.YOUNG) {
                // A young collection frees dead arrays of primitives, but not those of references.
                sample.aliveAt = Math.max(sample.aliveAt, inspection.collection());
            }
        }
    }

    private void died(Sample sample, int collection) {
        int deadBy = Math.max(collection, sample.oldSince + 1);
        events.add(new Death(sample.id, Math.min(sample.aliveAt, deadBy - 1), deadBy));
    }
}
