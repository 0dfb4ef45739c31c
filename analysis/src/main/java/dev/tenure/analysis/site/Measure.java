package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.simulator.PromotionRule;
import java.util.Comparator;
import java.util.Locale;

/** What sites can be ranked by. */
public enum Measure {
    ALLOCATED,
    PROMOTED,
    LIVE,
    ELIMINATED;

    public Estimate of(Tally tally) {
        return switch (this) {
            case ALLOCATED -> tally.allocated();
            case PROMOTED -> tally.promoted();
            case LIVE -> tally.live();
            case ELIMINATED -> tally.eliminated();
        };
    }

    /** The share of a sample's weight that counts towards it. */
    public double share(RecordedRun run, Fates fates, int sample) {
        boolean eliminated = run.recording().samples().isEliminated(sample);
        return switch (this) {
            case ALLOCATED -> eliminated ? 0 : 1;
            case ELIMINATED -> eliminated ? 1 : 0;
            case LIVE -> fates.shareLive(sample);
            case PROMOTED -> {
                PromotionRule rule = fates.rule(sample);
                yield rule == null || rule.isDirect() || fates.promotedInMixed(sample) ? 0 : 1;
            }
        };
    }

    /** Whether the recording could see it. Where it could not, the measure is unknown and not zero. */
    public boolean isObservedIn(RecordedRun run) {
        return switch (this) {
            case ALLOCATED -> true;
            case PROMOTED -> run.recording().start().followsSamples();
            case LIVE -> run.hasLifetimes();
            case ELIMINATED -> run.recording().seesEliminated();
        };
    }

    /** The most first; among equals, by what got to old and then by what was allocated. */
    public Comparator<Tally> order() {
        return Comparator.<Tally>comparingLong(tally -> of(tally).bytes())
                .thenComparingLong(tally -> tally.toOld().bytes())
                .thenComparingLong(tally -> tally.allocated().bytes())
                .reversed();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
