package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.SampleFilter;
import dev.tenure.analysis.site.Sites;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Totals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What filled the old generation of a recorded run.
 *
 * @param sites by promoted bytes
 * @param lines those that put anything in old, the largest first
 * @param replay null if the run cannot be modelled
 */
public record Explanation(
        RecordedRun run,
        Totals measured,
        Sites sites,
        List<Line> lines,
        Coverage coverage,
        GcSummary collections,
        @Nullable RecordedModel replay) {

    public static Explanation of(RecordedRun run) {
        Sites sites = Sites.of(run, Measure.PROMOTED, SampleFilter.ALL);
        Estimate compacted = sites.total().byRule().getOrDefault(PromotionRule.FULL_COMPACTION, Estimate.ZERO);
        return new Explanation(
                run,
                run.history().totals(compacted.bytes()),
                sites,
                Line.of(run, sites, sample -> true),
                Coverage.of(run),
                RecordedHistory.of(run),
                RecordedModel.of(run).orElse(null));
    }

    public Diagnosis diagnosis() {
        return collections.diagnosis();
    }

    public Answer answer() {
        return Answer.of(this);
    }
}
