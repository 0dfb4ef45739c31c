package dev.tenure.analysis.site;

import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.simulator.PromotionRule;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds samples up to a {@link Tally}. */
final class TallySum {
    private final Fates fates;
    private final SampleTable samples;
    private final Shapes shapes;
    private final Estimate.Sum allocated = new Estimate.Sum();
    private final Estimate.Sum eliminated = new Estimate.Sum();
    private final Estimate.Sum promoted = new Estimate.Sum();
    private final Estimate.Sum mixed = new Estimate.Sum();
    private final Estimate.Sum direct = new Estimate.Sum();
    private final Estimate.Sum live = new Estimate.Sum();
    private final Map<PromotionRule, Estimate.Sum> rules = new EnumMap<>(PromotionRule.class);
    private int count;
    private double headerBytes;
    private double paddingBytes;
    private long knownBytes;
    private @Nullable TypeLayout layout;

    TallySum(Fates fates, SampleTable samples, Shapes shapes) {
        this.fates = fates;
        this.samples = samples;
        this.shapes = shapes;
    }

    void add(int sample) {
        long size = samples.size(sample);
        long weight = samples.weight(sample);
        if (count++ == 0) {
            layout = shapes.layout(sample);
        }
        if (samples.isEliminated(sample)) {
            eliminated.add(size, weight, 1);
            return;
        }
        allocated.add(size, weight, 1);
        live.add(size, weight, fates.shareLive(sample));
        live.doubt(fates.doubtLive(sample) * weight);
        PromotionRule rule = fates.rule(sample);
        if (rule != null) {
            if (fates.promotedInMixed(sample)) {
                mixed.add(size, weight, 1);
            } else {
                (rule.isDirect() ? direct : promoted).add(size, weight, 1);
                rules.computeIfAbsent(rule, key -> new Estimate.Sum()).add(size, weight, 1);
            }
        }
        double objects = (double) weight / size;
        long unused = shapes.paddingBytes(sample);
        headerBytes += objects * shapes.headerBytes(sample);
        paddingBytes += objects * Math.max(0, unused);
        knownBytes += unused < 0 ? 0 : weight;
    }

    Tally tally() {
        return new Tally(
                count,
                allocated.estimate(),
                eliminated.estimate(),
                promoted.estimate(),
                mixed.estimate(),
                direct.estimate(),
                live.estimate(),
                new Overhead(Math.round(headerBytes), Math.round(paddingBytes), knownBytes, layout),
                Tally.largestFirst(rules, Estimate.Sum::estimate));
    }
}
