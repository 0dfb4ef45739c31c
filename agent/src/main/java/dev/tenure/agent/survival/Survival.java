package dev.tenure.agent.survival;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.sampling.Density;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Unfollowed;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Follows the samples through the heap, and reports their deaths and promotions. Not thread-safe. */
final class Survival {
    private final Collectors collectors;
    private final Following following;
    private final List<Event> events;
    private final YoungSamples young;
    private final OldSamples old;
    private final HumongousSamples humongous;
    private final @Nullable Markings markings;
    private int lookedAt;
    private int settledAt;

    /** The last one that has ended, until the samples in old have been looked at. */
    private @Nullable OldCollection uninspected;

    Survival(Collectors collectors, Following following, Density density, List<Event> events) {
        this.collectors = collectors;
        this.following = following;
        this.events = events;
        old = new OldSamples(following.handles(), events);
        young = new YoungSamples(collectors, following, old, density, events);
        humongous = new HumongousSamples(following.heap(), events);
        markings = collectors.isG1() ? new Markings(collectors, following) : null;
        lookedAt = collectors.number();
        settledAt = lookedAt;
    }

    int youngCount() {
        return young.count();
    }

    /** As {@link YoungSamples#look}, if a collection has come since the last. Returns false if it must be repeated. */
    boolean look(@Nullable Sample newestInNursery) {
        int number = collectors.number() == lookedAt ? lookedAt : young.look(newestInNursery);
        lookedAt = number == Sample.NONE ? lookedAt : number;
        return number != Sample.NONE;
    }

    /** Looks at these samples as if they were from before the last collection, and lets go of them. */
    void rehearse(@Nullable Sample newestInNursery) {
        // No sample is promoted here. A class whose initialiser overflows an application's stack is lost for good.
        Unsafe.getUnsafe().ensureClassInitialized(Promotion.Route.class);
        for (Sample sample = newestInNursery; sample != null; sample = sample.next) {
            sample.aliveAt = Sample.NONE;
        }
        young.look(newestInNursery);
        releaseFrom(newestInNursery);
    }

    /** Takes a sample whose birth has been reported. */
    void add(Sample sample, boolean eliminated) {
        if (sample.address != 0) {
            humongous.add(sample);
        } else if (sample.handle != 0) {
            young.add(sample);
        } else if (!eliminated) {
            events.add(new Unfollowed(sample.id, sample.aliveAt));
        }
    }

    /**
     * Reports what the looks have found.
     *
     * @param collections those since the last call
     * @param oldPauses {@link Collectors#oldPauses} from before they were read
     */
    void settle(List<Collection> collections, long oldPauses) {
        for (Collection collection : collections) {
            OldCollection marking = markings == null ? null : markings.saw(collection);
            boolean full = collection.kind() == Collection.Kind.FULL;
            uninspected = full ? OldCollection.full(collection.number()) : marking != null ? marking : uninspected;
        }
        boolean collected = lookedAt > settledAt;
        if (collected) {
            settledAt = lookedAt;
            young.settle();
        }
        // An inspection vouches for every sample in its view, so the young ones must have been looked at too.
        OldCollection ended = uninspected;
        if (ended != null && ended.beganBy() <= settledAt) {
            inspectOld(ended, oldPauses);
        }
        // The humongous arrays that a Remark or a full collection has freed must not be put down to a young one.
        if (collected && uninspected == null && oldPauses == collectors.oldPauses()) {
            Inspection inspection = new Inspection(Inspection.Scope.YOUNG, settledAt, 0);
            humongous.inspect(inspection, collectors.number(), collectors.number());
            events.add(inspection);
        }
        if (collected && markings != null) {
            markings.dropCanary();
        }
        young.thin();
    }

    private void inspectOld(OldCollection ended, long oldPauses) {
        old.look(ended);
        if (oldPauses == collectors.oldPauses()) {
            uninspected = null;
            old.settle(ended.inspection());
            humongous.inspect(ended.inspection(), ended.beganBy(), collectors.number());
            events.add(ended.inspection());
        }
    }

    /** Gives all handles back, those of the samples that follow from this one too. It needs no heap. */
    void release(@Nullable Sample inNursery) {
        releaseFrom(inNursery);
        young.release();
        old.release();
        if (markings != null) {
            markings.release();
        }
    }

    private void releaseFrom(@Nullable Sample first) {
        for (Sample sample = first; sample != null; sample = sample.next) {
            sample.release(following.handles());
        }
    }
}
