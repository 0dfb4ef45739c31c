package dev.tenure.analysis.run;

import dev.tenure.recording.event.Promotion;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * When a full collection follows a young one at once, the agent finds the samples in old and cannot tell which of the
 * two moved them. The JVM measured what the young one promoted, so that many bytes are given back to it, the oldest
 * samples first, as a tenuring threshold would take them.
 */
public final class HiddenPromotions {
    private HiddenPromotions() {}

    /** Returns the corrected recording. */
    public static Recording reveal(Recording recording, CollectionHistory history) {
        SampleTable samples = recording.samples();
        Map<Integer, List<Integer>> compactedAfter = new TreeMap<>();
        BitSet seenCopying = new BitSet();
        for (int sample = 0; sample < samples.count(); sample++) {
            if (samples.route(sample) == Promotion.Route.COPIED) {
                seenCopying.set(samples.promotedAt(sample));
            } else if (samples.route(sample) == Promotion.Route.COMPACTED) {
                int young = history.promotingCollection(sample) - 1;
                if (young > samples.bornAfter(sample) && history.promotedBytes(young) > 0) {
                    compactedAfter
                            .computeIfAbsent(young, number -> new ArrayList<>())
                            .add(sample);
                }
            }
        }
        SampleRevision revision = new SampleRevision(recording);
        compactedAfter.forEach((young, candidates) -> {
            // Within one age, overflow takes them in no order of birth.
            Collections.shuffle(candidates, new Random(young));
            candidates.sort(Comparator.comparingInt(samples::bornAfter));
            long left = seenCopying.get(young) ? 0 : history.promotedBytes(young);
            for (int sample : candidates) {
                if (left > samples.weight(sample) / 2) {
                    left -= samples.weight(sample);
                    revision.replacePromotion(
                            new Promotion(sample, young, Promotion.Route.COPIED, samples.promotionAge(sample), young));
                }
            }
        });
        return revision.recording();
    }
}
