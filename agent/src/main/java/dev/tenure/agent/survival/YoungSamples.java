package dev.tenure.agent.survival;

import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.jvmti.WeakHandles;
import dev.tenure.agent.sampling.Density;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Promotion;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The samples in eden and survivor space, and what each collection did to them. */
final class YoungSamples {
    /** A last resort: sampling thins out long before. */
    private static final int MAX = 24_000;

    private final Collectors collectors;
    private final Following following;
    private final OldSamples old;
    private final Density density;
    private final List<Event> events;
    private final List<Sample> samples = new ArrayList<>();

    YoungSamples(Collectors collectors, Following following, OldSamples old, Density density, List<Event> events) {
        this.collectors = collectors;
        this.following = following;
        this.old = old;
        this.density = density;
        this.events = events;
    }

    int count() {
        return samples.size();
    }

    /** Takes a sample from the nursery, where a look may have found its fate already. */
    void add(Sample sample) {
        if (staysYoung(sample)) {
            samples.add(sample);
        }
    }

    /**
     * Notes in each sample, those in the nursery too, where it is now. It allocates nothing and can be repeated, so an
     * application's thread may do it and fail anywhere.
     *
     * @return the number of the last collection, or {@link Sample#NONE} if another came meanwhile
     */
    int look(@Nullable Sample newestInNursery) {
        int number = collectors.number();
        int full = collectors.full();
        for (int i = 0; i < samples.size(); i++) {
            if (!look(samples.get(i), number, full)) {
                return Sample.NONE;
            }
        }
        for (Sample sample = newestInNursery; sample != null; sample = sample.next) {
            if (!look(sample, number, full)) {
                return Sample.NONE;
            }
        }
        return number;
    }

    private boolean look(Sample sample, int number, int full) {
        if (sample.handle == 0 || sample.aliveAt >= number || sample.route != null || sample.deadBy != Sample.NONE) {
            return true;
        }
        long address = WeakHandles.address(sample.handle);
        boolean promoted = address != 0 && following.heap().isOld(address);
        if (collectors.number() != number) {
            return false;
        }
        if (address == 0) {
            sample.deadBy = number;
        } else if (!promoted) {
            sample.age += number - sample.aliveAt - (full - sample.fullCount);
            sample.aliveAt = number;
            sample.fullCount = full;
        } else {
            // If a look was missed, only the first collection since is sure to have found the object alive.
            boolean compacted = full > sample.fullCount;
            sample.route = compacted ? Promotion.Route.COMPACTED : Promotion.Route.COPIED;
            sample.aliveAt = compacted ? number : sample.aliveAt + 1;
            sample.oldSince = sample.aliveAt;
        }
        return true;
    }

    /** Reports what the looks since the last call have found. */
    void settle() {
        int kept = 0;
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (staysYoung(sample)) {
                samples.set(kept++, sample);
            }
        }
        samples.subList(kept, samples.size()).clear();
    }

    /** Only when all are settled: which samples are let go must not depend on their fate. */
    void thin() {
        if (samples.size() >= MAX) {
            Thinning.halve(samples, following.handles(), events);
        }
    }

    private boolean staysYoung(Sample sample) {
        Promotion.Route route = sample.route;
        boolean survived = sample.age > 0 || route != null;
        if (!sample.judged && (survived || sample.deadBy != Sample.NONE)) {
            sample.judged = true;
            density.learn(sample.kind, survived ? Density.SURVIVED : Density.DIED_YOUNG);
        }
        if (route != null) {
            events.add(new Promotion(sample.id, sample.oldSince, route, sample.age, sample.aliveAt));
            old.add(sample);
        } else if (sample.deadBy != Sample.NONE) {
            events.add(new Death(sample.id, sample.aliveAt, sample.deadBy));
            sample.release(following.handles());
        }
        return route == null && sample.deadBy == Sample.NONE;
    }

    void release() {
        Sample.releaseAll(samples, following.handles());
    }
}
