package dev.tenure.analysis.site;

import dev.tenure.simulator.PromotionRule;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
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
 * @param overhead of what reached the heap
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
        Overhead overhead,
        Map<PromotionRule, Estimate> byRule) {

    /** For tallies of different samples. */
    public Tally plus(Tally other) {
        Map<PromotionRule, Estimate> rules = new EnumMap<>(PromotionRule.class);
        rules.putAll(byRule);
        other.byRule.forEach((rule, bytes) -> rules.merge(rule, bytes, Estimate::plus));
        return new Tally(
                samples + other.samples,
                allocated.plus(other.allocated),
                eliminated.plus(other.eliminated),
                promoted.plus(other.promoted),
                promotedInMixed.plus(other.promotedInMixed),
                directToOld.plus(other.directToOld),
                live.plus(other.live),
                overhead.plus(other.overhead),
                largestFirst(rules, estimate -> estimate));
    }

    static <V> Map<PromotionRule, Estimate> largestFirst(Map<PromotionRule, V> rules, Function<V, Estimate> estimate) {
        Map<PromotionRule, Estimate> ordered = new LinkedHashMap<>();
        rules.entrySet().stream()
                .map(rule -> Map.entry(rule.getKey(), estimate.apply(rule.getValue())))
                .sorted(Comparator.comparingLong(rule -> -rule.getValue().bytes()))
                .forEach(rule -> ordered.put(rule.getKey(), rule.getValue()));
        return Collections.unmodifiableMap(ordered);
    }

    /** All that has a rule. */
    public Estimate toOld() {
        return promoted.plus(directToOld);
    }

    /** The rule that moved the most; null if nothing got to old. */
    public @Nullable PromotionRule mainRule() {
        return byRule.isEmpty() ? null : byRule.keySet().iterator().next();
    }
}
