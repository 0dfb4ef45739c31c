package dev.tenure.analysis.site;

import dev.tenure.simulator.PromotionRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of the bytes of some samples.
 *
 * @param allocated what reached the heap
 * @param eliminated what C2 removed
 * @param promoted what young collections copied to old, G1's mixed ones left out
 * @param promotedInMixed what those copied
 * @param directToOld what got to old otherwise
 * @param live at the last collection
 * @param byRule {@code promoted} and {@code directToOld}, the largest first
 */
public record Tally(
        int samples,
        Estimate allocated,
        Estimate eliminated,
        Estimate promoted,
        Estimate promotedInMixed,
        Estimate directToOld,
        Estimate live,
        Map<PromotionRule, Estimate> byRule) {

    /** All that has a rule. */
    public Estimate toOld() {
        return promoted.plus(directToOld);
    }

    /** The rule that moved the most; null if nothing got to old. */
    public @Nullable PromotionRule mainRule() {
        return byRule.isEmpty() ? null : byRule.keySet().iterator().next();
    }
}
