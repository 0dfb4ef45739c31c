package dev.tenure.analysis.explain;

import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Tally;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Totals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The main thing that a recording tells about what fills the old generation. */
public sealed interface Answer {
    /**
     * The samples were not followed, so nothing is known of promotion.
     *
     * @param reason a clause
     */
    record Unfollowed(String reason, Totals measured) implements Answer {}

    /** No collection ran, and no sample was allocated in old. */
    record NoCollection() implements Answer {}

    /** Collections ran, and promoted nothing. */
    record NothingPromoted(int collections) implements Answer {}

    /** The JVM measured some promotion, but no sample was among it. */
    record NoSamplePromoted(int collections, long promotedBytes) implements Answer {}

    /**
     * The line that put the most in old.
     *
     * @param ofPromotion whether the share is of the promoted bytes alone, or of all that reached old
     * @param shortfall null if the samples account for enough of the measured promotion
     */
    record MainSource(
            Line line,
            PromotionRule rule,
            double share,
            boolean ofPromotion,
            int collections,
            @Nullable Shortfall shortfall)
            implements Answer {}

    /** The samples account for less than half of the measured promotion, even at the top of their margin. */
    record Shortfall(long sampledBytes, long measuredBytes) {}

    static Answer of(Explanation explanation) {
        Recording recording = explanation.run().recording();
        if (!recording.start().followsSamples()) {
            return new Unfollowed(recording.whyUnfollowed(), explanation.measured());
        }
        int collections = explanation.run().history().count();
        if (!explanation.lines().isEmpty()) {
            return mainSource(explanation, collections);
        }
        if (collections == 0) {
            return new NoCollection();
        }
        long promoted = explanation.measured().promotedBytes();
        return promoted == 0 ? new NothingPromoted(collections) : new NoSamplePromoted(collections, promoted);
    }

    private static MainSource mainSource(Explanation explanation, int collections) {
        Line first = explanation.lines().get(0);
        Tally total = explanation.sites().total();
        PromotionRule rule = Objects.requireNonNull(first.tally().mainRule());
        // The share is of promotion alone, unless that would hide a larger way into old.
        boolean ofPromotion = !rule.isDirect()
                && total.directToOld().bytes() < total.promoted().bytes() / 4;
        double share = ofPromotion
                ? (double) first.tally().promoted().bytes() / total.promoted().bytes()
                : (double) first.tally().toOld().bytes() / total.toOld().bytes();
        Estimate sampled = total.promoted();
        long measured = explanation.measured().promotedBytes();
        Shortfall shortfall =
                sampled.bytes() + sampled.margin() < measured / 2 ? new Shortfall(sampled.bytes(), measured) : null;
        return new MainSource(first, rule, share, ofPromotion, collections, shortfall);
    }
}
