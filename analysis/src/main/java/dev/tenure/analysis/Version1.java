package dev.tenure.analysis;

import dev.tenure.analysis.lifetime.Lifetimes;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleRevision;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Sampling;
import java.util.SplittableRandom;

/** Migrates what a recording of format version 1 says of its samples, so that no analysis needs to know of it. */
final class Version1 {
    private Version1() {}

    static boolean wrote(Recording recording) {
        return recording.all(Sampling.class).isEmpty();
    }

    /**
     * Without a map of G1's regions, that agent could not see a humongous array die, and did not say so. It shows in that
     * no collection has the bytes in the old regions.
     */
    static Recording forgetUnfollowedArrays(Recording recording) {
        SampleTable samples = recording.samples();
        SampleRevision revision = new SampleRevision(recording);
        boolean mapped = recording.collections().stream().anyMatch(collection -> collection.oldRegionBytes() >= 0);
        boolean seenToDie = false;
        for (int sample = 0; sample < samples.count(); sample++) {
            seenToDie |= samples.isHumongous(sample) && samples.deadBy(sample) != SampleTable.NEVER;
        }
        for (int sample = 0; sample < samples.count() && !mapped && !seenToDie; sample++) {
            if (samples.isHumongous(sample)) {
                revision.forgetSightings(sample);
            }
        }
        return revision.recording();
    }

    /**
     * That agent held a sample by a reference on the heap. When the reference was promoted, it took the object along even
     * if that had died. Each such promotion is kept with the chance that the object was alive, by its site's curve.
     */
    static Recording dropDraggedPromotions(Recording recording, Lifetimes lifetimes) {
        SampleTable samples = recording.samples();
        SampleRevision revision = new SampleRevision(recording);
        SplittableRandom random = new SplittableRandom(1);
        for (int sample = 0; sample < samples.count(); sample++) {
            if (samples.route(sample) == Promotion.Route.COPIED
                    && samples.aliveAt(sample) < samples.promotedAt(sample)
                    && random.nextDouble() >= lifetimes.chanceAliveAt(sample, samples.promotedAt(sample))) {
                revision.forgetPromotion(sample);
            }
        }
        return revision.recording();
    }
}
