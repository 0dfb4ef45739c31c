package dev.tenure.cli.report;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;
import static dev.tenure.analysis.Units.millis;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.calls.Calls;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.FirstCollection;
import dev.tenure.analysis.site.Tally;
import dev.tenure.cli.history.ProblemsText;
import dev.tenure.cli.leaks.Judged;
import dev.tenure.cli.report.Page.Section;
import dev.tenure.cli.report.Page.Tile;
import dev.tenure.cli.understand.AnswerText;
import dev.tenure.cli.understand.Figure;
import dev.tenure.cli.understand.Notes;
import dev.tenure.cli.understand.Words;
import dev.tenure.simulator.Totals;
import java.util.ArrayList;
import java.util.List;

/** The page for a recording. */
final class RunReport {

    private final RecordedRun run;
    private final Recording recording;
    private final Explanation explanation;
    private final Tally total;

    RunReport(Explanation explanation) {
        this.explanation = explanation;
        run = explanation.run();
        recording = run.recording();
        total = explanation.sites().total();
    }

    Page page(String title, List<String> files) {
        List<Section> sections = new ArrayList<>();
        RecordedModel model = explanation.replay();
        Forecast forecast = model == null ? null : new Forecast(new Predictor(run), files);
        sections.add(new RunTimeline(run).section(model == null ? List.of() : model.collections()));
        if (total.samples() > 0) {
            sections.addAll(List.of(flow(), SampleSections.flame(run), SampleSections.sites(run, explanation.sites())));
        }
        Replay replay = RunReplay.of(run);
        if (run.hasLifetimes() && !replay.steps().isEmpty()) {
            sections.add(replay.section(
                    run.history().count(), "The sizes are measured. Rules and lines are estimated from samples."));
        }
        if (forecast != null) {
            sections.add(forecast.curves());
        }
        sections.addAll(Section.problems(explanation.diagnosis()));
        if (!explanation.collections().byCause().isEmpty()) {
            sections.add(HistorySections.causes(explanation.collections()));
        }
        LeaksSection leaks = new LeaksSection(Judged.of(run));
        sections.add(leaks.section());
        if (Calls.wereRecorded(recording)) {
            sections.add(new CallsSection(Calls.of(run), recording.start().followsSamples()).section());
        }
        List<String> notes = new ArrayList<>(Notes.of(run, explanation.coverage()));
        if (model != null && !model.disagreements().isEmpty()) {
            notes.add(Notes.disagreement(model));
        }
        List<String> verdict = new ArrayList<>(ProblemsText.lead(explanation.diagnosis()));
        verdict.addAll(AnswerText.parts(explanation.answer()));
        if (leaks.found()) {
            verdict.add(leaks.verdict());
        }
        return new Page(
                title,
                List.of(
                        recording.collector().toString(),
                        "JDK " + recording.start().jdk(),
                        bytes(recording.flag("MaxHeapSize", 0)) + " heap",
                        millis((double) recording.durationMillis()),
                        count(total.samples(), "sample")),
                verdict.get(0),
                verdict.subList(1, verdict.size()),
                forecast == null ? List.of() : forecast.advice(),
                tiles(),
                notes,
                sections);
    }

    private List<Tile> tiles() {
        Totals measured = explanation.measured();
        List<Tile> tiles = new ArrayList<>();
        tiles.add(new Tile("Allocated", bytes(total.allocated().bytes()), estimated(total.allocated())));
        if (recording.start().followsSamples()) {
            tiles.add(new Tile("Promoted", bytes(measured.promotedBytes()), basis(Figure.PROMOTED)));
            tiles.add(new Tile("Young collections", count(measured.youngCollections()), basis(Figure.YOUNG)));
        } else {
            tiles.add(new Tile("Concurrent cycles", count(measured.concurrentCycles()), "measured"));
        }
        tiles.add(new Tile("Full collections", count(measured.fullCollections()), basis(Figure.FULL)));
        String share = Units.percent(measured.pauseMillis() / Math.max(1, recording.durationMillis()));
        tiles.add(new Tile("Paused", millis(measured.pauseMillis()), "measured; " + share + " of the time"));
        if (run.hasLifetimes()) {
            tiles.add(new Tile("Live at the end", bytes(total.live().bytes()), estimated(total.live())));
        }
        return tiles;
    }

    private static String estimated(Estimate estimate) {
        return estimate.bytes() == 0 ? "estimated" : "estimated ±" + Words.margin(estimate);
    }

    private String basis(Figure figure) {
        RecordedModel model = explanation.replay();
        return "measured" + (model == null ? "" : "; model " + figure.of(model.model()));
    }

    private Section flow() {
        FlowGrid grid = new FlowGrid(total.allocated().bytes())
                .whole("Allocated on the heap", total.allocated().bytes(), "eden");
        if (recording.seesEliminated()) {
            grid.whole(
                    "Eliminated by C2, and never allocated", total.eliminated().bytes(), "dead");
        }
        if (run.hasLifetimes()) {
            FirstCollection first = FirstCollection.of(run);
            grid.whole("Died before a collection", first.died(), "dead")
                    .whole("Survived a collection", first.survived(), "survivor")
                    .whole("Promoted", total.promoted().bytes(), "old");
            addRules(grid, false);
            if (total.promotedInMixed().bytes() > 0) {
                grid.whole(
                        "Promoted by mixed collections", total.promotedInMixed().bytes(), "old");
            }
        }
        if (total.directToOld().bytes() > 0) {
            addRules(grid.whole("Otherwise into old", total.directToOld().bytes(), "old"), true);
        }
        return grid.section("Estimated from samples. Shares are of what was allocated on the heap.");
    }

    private void addRules(FlowGrid grid, boolean direct) {
        total.byRule().forEach((rule, estimate) -> {
            if (rule.isDirect() == direct) {
                grid.rule(rule, estimate.bytes());
            }
        });
    }
}
