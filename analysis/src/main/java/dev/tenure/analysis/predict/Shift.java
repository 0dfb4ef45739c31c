package dev.tenure.analysis.predict;

import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.trace.Trace;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one line of the application puts in old, in the model, under the recorded settings and under the new ones. A
 * rule is the one that moves most of it, or null if nothing is moved.
 */
public record Shift(
        Frame line,
        long nowBytes,
        @Nullable PromotionRule nowRule,
        long predictedBytes,
        @Nullable PromotionRule predictedRule) {

    public long change() {
        return predictedBytes - nowBytes;
    }

    /** The largest change first. */
    static List<Shift> between(SiteIndex sites, List<Promotion> now, List<Promotion> predicted) {
        Map<Frame, Map<PromotionRule, Long>> before = byLine(sites, now);
        Map<Frame, Map<PromotionRule, Long>> after = byLine(sites, predicted);
        Set<Frame> lines = new LinkedHashSet<>(before.keySet());
        lines.addAll(after.keySet());
        return lines.stream()
                .map(line -> of(line, before.getOrDefault(line, Map.of()), after.getOrDefault(line, Map.of())))
                .sorted(Comparator.comparingLong(shift -> -Math.abs(shift.change())))
                .toList();
    }

    private static Shift of(Frame line, Map<PromotionRule, Long> now, Map<PromotionRule, Long> predicted) {
        return new Shift(line, sum(now), largest(now), sum(predicted), largest(predicted));
    }

    private static Map<Frame, Map<PromotionRule, Long>> byLine(SiteIndex sites, List<Promotion> promotions) {
        Map<Frame, Map<PromotionRule, Long>> lines = new LinkedHashMap<>();
        for (Promotion promotion : promotions) {
            if (promotion.site() != Trace.UNKNOWN_SITE) {
                lines.computeIfAbsent(sites.key(promotion.site()).caller(), line -> new EnumMap<>(PromotionRule.class))
                        .merge(promotion.rule(), promotion.bytes(), Long::sum);
            }
        }
        return lines;
    }

    private static long sum(Map<PromotionRule, Long> byRule) {
        return byRule.values().stream().mapToLong(Long::longValue).sum();
    }

    private static @Nullable PromotionRule largest(Map<PromotionRule, Long> byRule) {
        return byRule.isEmpty()
                ? null
                : Collections.max(byRule.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }
}
