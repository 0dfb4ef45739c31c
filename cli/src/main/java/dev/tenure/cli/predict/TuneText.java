package dev.tenure.cli.predict;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The text of {@code tune}. */
record TuneText(List<Path> files, Tuning tuning, Text text) {

    void write() {
        Prediction best = tuning.best();
        text.paragraph(TuneWords.verdict(tuning) + ":");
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
        TuneWords.notes(tuning).forEach(text::bullet);
        List<String> arguments = new ArrayList<>(List.of("--verify", "--"));
        arguments.addAll(best.settings().flags().words());
        arguments.addAll(List.of("java", "ARGS..."));
        text.next("To check it with a real run", "whatif", files, arguments.toArray(String[]::new));
    }

    /** On one line however long, so that it can be pasted. */
    private void flags(Prediction found) {
        text.line("  " + Text.command(found.settings().flags().words()));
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
}
