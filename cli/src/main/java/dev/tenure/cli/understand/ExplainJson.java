package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.analysis.site.Tally;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.history.Measured;
import dev.tenure.cli.history.PauseJson;
import dev.tenure.recording.event.Skipped;
import dev.tenure.simulator.Totals;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code explain}. */
record ExplainJson(
        GarbageCollector collector,
        String sampler,
        String verdict,
        List<Problem> problems,
        List<String> blindSpots,
        @Nullable Pauses pauses,
        List<PauseJson> longestPauses,
        List<GcSummary.Group> causes,
        long durationMillis,
        boolean cutShort,
        long allocatedBytes,
        long jvmAllocatedBytes,
        long agentAllocatedBytes,
        @Nullable Long eliminatedBytes,
        Measured measured,
        @Nullable Totals model,
        @Nullable Totals textbook,
        List<RecordedModel.Figure> disagreements,
        Map<String, Long> promotedBy,
        List<SiteJson> sites,
        List<Skipped> skipped,
        List<String> notes) {

    static ExplainJson of(Explanation explanation) {
        RecordedRun run = explanation.run();
        Coverage coverage = explanation.coverage();
        Tally total = explanation.sites().total();
        Totals totals = explanation.measured();
        RecordedModel replay = explanation.replay();
        boolean followed = run.recording().start().followsSamples();
        Measured measured = new Measured(
                totals.youngCollections(),
                totals.fullCollections(),
                totals.concurrentCycles(),
                followed ? totals.promotedBytes() : null,
                followed ? totals.directToOldBytes() : null,
                totals.pauseMillis(),
                totals.outOfMemory());
        return new ExplainJson(
                run.recording().collector(),
                run.recording().seesEliminated() ? "probes" : "jvm",
                AnswerText.paragraph(explanation.answer()),
                explanation.diagnosis().problems(),
                explanation.collections().blindSpots(),
                explanation.collections().pauses(),
                PauseJson.longest(explanation.collections()),
                explanation.collections().byCause(),
                run.recording().durationMillis(),
                coverage.cutShort(),
                total.allocated().bytes(),
                coverage.allocatedBytes(),
                coverage.agentBytes(),
                run.recording().seesEliminated() ? total.eliminated().bytes() : null,
                measured,
                replay == null ? null : replay.model(),
                replay == null ? null : replay.textbook(),
                replay == null ? List.of() : replay.disagreements(),
                SiteJson.byRule(total),
                SiteJson.of(run, explanation.sites().ranked()),
                coverage.skipped(),
                Notes.of(run, coverage));
    }
}
