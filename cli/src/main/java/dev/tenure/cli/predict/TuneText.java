package dev.tenure.cli.predict;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Goal;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import dev.tenure.simulator.flags.Collector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The text of {@code tune}. */
public record TuneText(List<Path> files, Tuning tuning, Text text) {

    void write() {
        Prediction best = tuning.candidates().get(0);
        text.paragraph(verdict(best));
        flags(best);
        text.heading("Predicted: the best of each collector");
        Table table = new Table("", ">Heap", ">Young", ">Full", ">Promoted", ">Paused", ">Range", ">Share", ">Longest");
        row(table, "Now (" + tuning.now().settings().collector() + ")", tuning.now());
        tuning.candidates()
                .forEach(found -> row(table, found.settings().collector().toString(), found));
        text.table(table);
        if (tuning.candidates().size() > 1) {
            text.heading("The others' flags");
            tuning.candidates().stream().skip(1).forEach(this::flags);
        }
        text.paragraph("These go in place of the program's heap and collector flags.");
        notes(best).forEach(text::bullet);
        List<String> arguments = new ArrayList<>(List.of("--verify", "--"));
        arguments.addAll(best.settings().flags().words());
        arguments.addAll(List.of("java", "ARGS..."));
        text.next("To check it with a real run", "whatif", files, arguments.toArray(String[]::new));
    }

    /** On one line however long, so that it can be pasted. */
    private void flags(Prediction found) {
        text.line("  " + Text.command(found.settings().flags().words()));
    }

    public String verdict(Prediction best) {
        String heap = Units.bytes(best.settings().sizes().maxHeap());
        Collector collector = best.settings().collector();
        String minHeap =
                "no full collection and under " + Math.round(100 * Goal.PAUSE_SHARE) + "% of the time in pauses";
        if (!tuning.met()) {
            return "No heap up to " + heap + " is sure to have " + minHeap + ". In that heap, " + collector
                    + " would pause least, for " + Units.percent(best.pauseShare()) + " of the time:";
        }
        return switch (tuning.goal()) {
            case MIN_HEAP -> "The smallest heap with " + minHeap + " is " + heap + ", under " + collector + ":";
            case THROUGHPUT ->
                "In a heap of " + heap + ", " + collector + " would pause least: about "
                        + Figure.PAUSE.of(best.predicted()) + " in all, against "
                        + Figure.PAUSE.of(tuning.now().predicted()) + " now:";
            case PAUSE ->
                "In a heap of " + heap + ", " + collector
                        + " would pause best, with the total weighed in: at most about "
                        + Units.millis(best.longestPauseMillis()) + ", against "
                        + Units.millis(tuning.now().longestPauseMillis()) + " now:";
        };
    }

    private static void row(Table table, String title, Prediction prediction) {
        table.row(
                title,
                Units.bytes(prediction.settings().sizes().maxHeap()),
                Figure.YOUNG.of(prediction.predicted()),
                Figure.FULL.range(prediction),
                Figure.PROMOTED.of(prediction.predicted()),
                Figure.PAUSE.of(prediction.predicted()),
                Figure.PAUSE.range(prediction),
                Units.percent(prediction.pauseShare()),
                Units.millis(prediction.longestPauseMillis()));
    }

    public List<String> notes(Prediction best) {
        List<String> notes = new ArrayList<>(Remarks.of(tuning.caveats(), best.settings()));
        Collector collector = best.settings().collector();
        boolean onlyFullsEmptyOld = collector == Collector.SERIAL || collector == Collector.PARALLEL;
        if (onlyFullsEmptyOld
                && best.predicted().fullCollections() == 0
                && best.predicted().promotedBytes() > 0) {
            notes.add("Under " + collector + " only a full collection empties old, so a run longer than the recording ("
                    + Units.millis((double) tuning.caveats().runMillis()) + ") may have one.");
        }
        if (tuning.callsSystemGc()) {
            notes.add("The program calls System.gc(), and no heap size prevents those collections.");
        }
        return notes;
    }
}
