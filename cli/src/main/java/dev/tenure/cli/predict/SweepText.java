package dev.tenure.cli.predict;

import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Sweep;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import dev.tenure.simulator.Totals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The text of {@code whatif --sweep}. */
record SweepText(List<Path> files, Sweep sweep, List<Prediction> points, Text text) {
    private static final int PLOT_WIDTH = 48;
    private static final String FAILS = "OutOfMemoryError";

    void write() {
        Optional<Prediction> best = points.stream()
                .filter(point -> !point.high().outOfMemory())
                .filter(point -> !point.settings().youngIsCut())
                .min(Comparator.comparingDouble(point -> point.predicted().pauseMillis()));
        text.paragraph(best.map(this::verdict)
                .orElse("At each of these values the program may run out of memory, or young takes the whole heap."));
        text.heading("Predicted, with ranges");
        Table table = new Table("Flag", ">Young", "", ">Full", "", ">Promoted", "", ">Paused", "");
        for (int i = 0; i < points.size(); i++) {
            List<String> cells = new ArrayList<>(List.of(sweep.words().get(i)));
            for (Figure figure : List.of(Figure.YOUNG, Figure.FULL, Figure.PROMOTED, Figure.PAUSE)) {
                boolean fails = points.get(i).predicted().outOfMemory();
                cells.add(fails ? "-" : figure.of(points.get(i).predicted()));
                cells.add(fails ? "" : margin(figure, points.get(i)));
            }
            table.row(cells.toArray());
        }
        text.table(table);
        plot();
        best.ifPresent(point -> {
            List<String> arguments = new ArrayList<>(List.of("--"));
            arguments.addAll(point.settings().flags().words());
            text.next("To see why", "whatif", files, arguments.toArray(String[]::new));
        });
    }

    private String verdict(Prediction best) {
        Totals totals = best.predicted();
        return "The program would pause least with " + sweep.words().get(points.indexOf(best)) + ": about "
                + Figure.PAUSE.of(totals) + " in all, under " + Remarks.heap(best.settings()) + ".";
    }

    private static String margin(Figure figure, Prediction point) {
        String range = figure.range(point);
        return range.contains(" to ") ? "(" + range.replace(" to ", "-").replace(" ", "") + ")" : "";
    }

    private void plot() {
        double longest = points.stream()
                .filter(point -> !point.predicted().outOfMemory())
                .mapToDouble(point -> point.high().pauseMillis())
                .max()
                .orElse(0);
        text.heading("Paused in all: # up to the prediction, . to the top of its range");
        Table plot = new Table("", "", "");
        for (int i = 0; i < points.size(); i++) {
            Prediction point = points.get(i);
            int bar = width(point.predicted(), longest);
            boolean fails = point.predicted().outOfMemory();
            plot.row(
                    sweep.words().get(i),
                    fails ? FAILS : "#".repeat(bar) + ".".repeat(width(point.high(), longest) - bar),
                    warning(point));
        }
        text.table(plot);
    }

    private static String warning(Prediction point) {
        if (point.settings().youngIsCut()) {
            return "cut to fit the heap";
        }
        return point.high().outOfMemory() && !point.predicted().outOfMemory() ? "may run out of memory" : "";
    }

    private static int width(Totals totals, double longest) {
        return longest == 0 ? 0 : (int) Math.round(PLOT_WIDTH * totals.pauseMillis() / longest);
    }
}
