package dev.tenure.cli.predict;

import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.SweepResult;
import dev.tenure.analysis.predict.SweepResult.Point;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import dev.tenure.simulator.Totals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The text of {@code whatif --sweep}. */
record SweepText(List<Path> files, SweepResult sweep, Text text) {
    private static final int PLOT_WIDTH = 48;
    private static final String FAILS = "OutOfMemoryError";

    void write() {
        Point best = sweep.best();
        text.paragraph(
                best == null
                        ? "At each of these values the program may run out of memory, or young takes the whole heap."
                        : verdict(best));
        text.heading("Predicted, with ranges");
        Table table = new Table("Flag", ">Young", "", ">Full", "", ">Promoted", "", ">Paused", "");
        for (Point point : sweep.points()) {
            Prediction prediction = point.prediction();
            boolean fails = prediction.predicted().outOfMemory();
            List<String> cells = new ArrayList<>(List.of(point.flag()));
            for (Figure figure : List.of(Figure.YOUNG, Figure.FULL, Figure.PROMOTED, Figure.PAUSE)) {
                cells.add(fails ? "-" : figure.of(prediction.predicted()));
                cells.add(fails ? "" : figure.compactRange(prediction));
            }
            table.row(cells.toArray());
        }
        text.table(table);
        plot();
        if (best != null) {
            List<String> arguments = new ArrayList<>(List.of("--"));
            arguments.addAll(best.prediction().settings().flags().words());
            text.next("To see why", "whatif", files, arguments.toArray(String[]::new));
        }
    }

    private static String verdict(Point best) {
        return "The program would pause least with " + best.flag() + ": about "
                + Figure.PAUSE.of(best.prediction().predicted()) + " in all, under "
                + Remarks.heap(best.prediction().settings()) + ".";
    }

    private void plot() {
        double longest = sweep.points().stream()
                .map(Point::prediction)
                .filter(prediction -> !prediction.predicted().outOfMemory())
                .mapToDouble(prediction -> prediction.high().pauseMillis())
                .max()
                .orElse(0);
        text.heading("Paused in all: # up to the prediction, . to the top of its range");
        Table plot = new Table("", "", "");
        for (Point point : sweep.points()) {
            Prediction prediction = point.prediction();
            int bar = width(prediction.predicted(), longest);
            boolean fails = prediction.predicted().outOfMemory();
            plot.row(
                    point.flag(),
                    fails ? FAILS : "#".repeat(bar) + ".".repeat(width(prediction.high(), longest) - bar),
                    warning(point));
        }
        text.table(plot);
    }

    private static String warning(Point point) {
        if (point.prediction().settings().youngIsCut()) {
            return "cut to fit the heap";
        }
        return point.risksOutOfMemory() ? "may run out of memory" : "";
    }

    private static int width(Totals totals, double longest) {
        return longest == 0 ? 0 : (int) Math.round(PLOT_WIDTH * totals.pauseMillis() / longest);
    }
}
