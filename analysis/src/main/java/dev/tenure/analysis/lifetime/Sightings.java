package dev.tenure.analysis.lifetime;

import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Promotion;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.model.Nepotism;

/**
 * How far to believe the last collection that found a sample alive. Only a full one is exact. A young collection takes
 * all of old for live, and a marking all of young, so either may keep an object that has lately died. The models add
 * that again for their own flags, so it must not be in the lifetimes too.
 */
final class Sightings {
    /** A dead object in old outlives a marking if it refers to a young one that refers back, as a map and its views do. No recording tells how often, so the odds are even. */
    private static final double KEPT_BY_MARKING = 0.5;

    /** The collections for which such a young object usually stays young. */
    private static final int YOUNG_FOR = 2;

    private final SampleTable samples;
    private final CollectionHistory history;
    /** By collection: the share of its survivors that what it promoted goes on holding. */
    private final double[] held;

    Sightings(SampleTable samples, CollectionHistory history) {
        this.samples = samples;
        this.history = history;
        double[] overflowed = new double[history.count() + 1];
        double[] aged = new double[overflowed.length];
        for (int sample = 0; sample < samples.count(); sample++) {
            int number = samples.promotedAt(sample);
            if (samples.route(sample) == Promotion.Route.COPIED && samples.aliveAt(sample) >= number) {
                boolean early = samples.promotionAge(sample) < Math.max(1, history.threshold(number));
                (early ? overflowed : aged)[number] += (double) samples.weight(sample);
            }
        }
        held = new double[overflowed.length];
        for (int number = 1; number < held.length; number++) {
            Spaces after = history.after(number);
            held[number] = after == null
                    ? 0
                    : Nepotism.heldShare((double) after.survivorUsed(), overflowed[number], aged[number]);
        }
    }

    /** The last collection at which the sample was surely alive, or else the last one before its birth. */
    int sureAt(int sample) {
        int last = samples.aliveAt(sample);
        if (doubt(sample) == 0) {
            return last;
        }
        return last > samples.promotedAt(sample) ? Math.max(samples.promotedAt(sample), last - YOUNG_FOR) : last - 1;
    }

    /** The chance that the sample would have been found alive the last time, had it died since {@link #sureAt}. */
    double doubt(int sample) {
        int last = samples.aliveAt(sample);
        if (last <= samples.bornAfter(sample) + 1
                || history.is(last, Collection.Kind.FULL)
                || samples.isHumongous(sample)) {
            return 0;
        }
        return last > samples.promotedAt(sample) ? KEPT_BY_MARKING : held[last - 1];
    }
}
