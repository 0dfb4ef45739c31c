package dev.tenure.cli.report;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.analysis.predict.Recommendation;
import dev.tenure.analysis.predict.SizeCurves;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.cli.predict.TuneWords;
import dev.tenure.cli.report.Page.Advice;
import dev.tenure.cli.report.Page.Section;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Figure;
import dev.tenure.simulator.flags.Collector;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The parts of the page that the models predict. */
record Forecast(Predictor predictor, List<String> files) {
    private static final Map<String, Figure> FIGURES =
            Map.of("pause", Figure.PAUSE, "promoted", Figure.PROMOTED, "young", Figure.YOUNG, "full", Figure.FULL);

    record Sweep(String title, List<Long> sizes, List<Curve> curves) {}

    /** At each size, each figure's low, predicted and high value; no figure where memory runs out. */
    record Curve(Collector collector, List<Map<String, List<Double>>> points) {}

    List<Advice> advice() {
        return Recommendation.find(predictor).map(this::advice).stream().toList();
    }

    private Advice advice(Recommendation advised) {
        if (advised.keepFlags()) {
            return new Advice(
                    "Keep the flags",
                    "In this heap, no other flags are predicted to pause clearly less. To look for a smaller heap:",
                    "tenure tune " + Text.command(files) + " --goal min-heap");
        }
        Tuning tuning = advised.tuning();
        Prediction best = tuning.best();
        String range = " (predicted range: " + Figure.PAUSE.range(best) + " of pauses). ";
        return new Advice(
                "Recommended flags",
                TuneWords.verdict(tuning) + range + String.join(" ", TuneWords.notes(tuning)),
                Text.command(best.settings().flags().words()));
    }

    Section curves() {
        SizeCurves curves = SizeCurves.of(predictor);
        return Section.drawn(
                "whatif",
                "What if",
                "What other sizes would do",
                "Predicted for this run, with each collector's other sizing flags at their defaults. A band is the range."
                        + " A line stops where the program would run out of memory.",
                List.of(
                        sweep("By heap size (-Xms and -Xmx)", curves.heap()),
                        sweep(
                                "By young size (-Xmn), in a heap of " + Units.bytes(curves.heapBytes()),
                                curves.young())));
    }

    private static Sweep sweep(String title, SizeCurves.Axis axis) {
        return new Sweep(
                title,
                axis.sizes(),
                SizeCurves.COLLECTORS.stream()
                        .map(collector -> new Curve(
                                collector,
                                axis.of(collector).stream().map(Forecast::point).toList()))
                        .toList());
    }

    private static Map<String, List<Double>> point(Prediction at) {
        Map<String, List<Double>> figures = new TreeMap<>();
        if (!at.predicted().outOfMemory()) {
            FIGURES.forEach((name, figure) -> figures.put(
                    name,
                    Stream.of(at.low(), at.predicted(), at.high())
                            .map(figure::value)
                            .toList()));
        }
        return figures;
    }
}
