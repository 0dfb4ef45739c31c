package dev.tenure.recording;

import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Unfollowed;
import dev.tenure.recording.event.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Makes a file from the middle of a rotation read as if the agent had attached when it began: numbers and totals
 * count from there, and what it says of earlier samples and collections is left out.
 *
 * @param origin the JVM's counters when the file began
 */
record Rebase(int firstSample, Usage origin) {
    @Nullable
    Event apply(Event event) {
        if (event instanceof Allocation e) {
            return new Allocation(
                    Math.max(e.millis(), origin.millis()),
                    number(e.bornAfter()),
                    e.type(),
                    e.stack(),
                    e.thread(),
                    e.size(),
                    e.weight(),
                    e.placement(),
                    e.lengthBits());
        } else if (event instanceof Death e) {
            int deadBy = Math.max(1, number(e.deadBy()));
            return e.sample() < firstSample ? null : new Death(e.sample() - firstSample, number(e.aliveAt()), deadBy);
        } else if (event instanceof Promotion e) {
            int collection = Math.max(e.route() == Promotion.Route.DIRECT ? 0 : 1, number(e.collection()));
            return e.sample() < firstSample
                    ? null
                    : new Promotion(e.sample() - firstSample, collection, e.route(), e.age(), number(e.aliveAt()));
        } else if (event instanceof Unfollowed e) {
            return e.sample() < firstSample ? null : new Unfollowed(e.sample() - firstSample, number(e.aliveAt()));
        } else if (event instanceof Inspection e) {
            return number(e.collection()) == 0
                    ? null
                    : new Inspection(e.scope(), number(e.collection()), number(e.oldSince()));
        } else if (event instanceof Census e) {
            return new Census(number(e.first()), number(e.last()));
        } else if (event instanceof Collection e) {
            return e.kind().isNumbered() && number(e.number()) == 0 ? null : collection(e);
        }
        return event instanceof Usage e ? usage(e) : event;
    }

    private int number(int collection) {
        return Math.max(0, collection - origin.youngCollections() - origin.fullCollections());
    }

    private Collection collection(Collection e) {
        return new Collection(
                e.kind(),
                number(e.number()),
                e.cause(),
                e.startMillis(),
                e.micros(),
                e.before(),
                e.after(),
                e.threshold(),
                e.ageTable(),
                Math.max(0, e.agentBytes() - origin.agentBytes()),
                e.oldRegionBytes(),
                e.bean());
    }

    private Usage usage(Usage e) {
        return new Usage(
                e.millis(),
                e.pools(),
                e.buffers(),
                e.loadedClasses(),
                e.unloadedClasses(),
                e.threads(),
                e.daemonThreads(),
                e.youngCollections() - origin.youngCollections(),
                e.fullCollections() - origin.fullCollections(),
                e.allocatedBytes() < 0 ? -1 : e.allocatedBytes() - origin.allocatedBytes(),
                e.agentBytes() - origin.agentBytes(),
                e.droppedSamples() - origin.droppedSamples(),
                e.residentBytes());
    }
}
