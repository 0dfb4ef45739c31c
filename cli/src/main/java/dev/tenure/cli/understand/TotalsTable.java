package dev.tenure.cli.understand;

import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.simulator.Totals;

/** The measured totals, beside what the models give. */
final class TotalsTable {
    private TotalsTable() {}

    static void write(Explanation explanation, Text text) {
        Totals measured = explanation.measured();
        RecordedModel replay = explanation.replay();
        boolean followed = explanation.run().recording().start().followsSamples();
        Table table = replay == null
                ? new Table("", ">Measured")
                : new Table(
                        "",
                        ">Measured",
                        ">Model of " + explanation.run().recording().collector(),
                        ">Textbook model");
        for (Figure figure : Figure.values()) {
            boolean unseen = !followed && (figure == Figure.PROMOTED || figure == Figure.DIRECT);
            String value = unseen ? "unknown" : figure.of(measured);
            if (replay == null && figure.mattersIn(measured)) {
                table.row(figure.title(), value);
            } else if (replay != null && figure.mattersIn(measured, replay.model(), replay.textbook())) {
                table.row(figure.title(), value, figure.of(replay.model()), figure.of(replay.textbook()));
            }
        }
        if (replay != null && (replay.model().outOfMemory() || replay.textbook().outOfMemory())) {
            table.row("Out of memory", fate(measured), fate(replay.model()), fate(replay.textbook()));
        }
        text.table(table);
        if (replay != null && !replay.disagreements().isEmpty()) {
            text.paragraph(Notes.disagreement(replay));
        }
    }

    private static String fate(Totals totals) {
        return totals.outOfMemory() ? "yes" : "no";
    }
}
