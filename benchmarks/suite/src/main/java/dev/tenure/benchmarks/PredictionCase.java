package dev.tenure.benchmarks;

import dev.tenure.analysis.predict.Prediction;
import dev.tenure.simulator.Totals;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One prediction, beside the median of some real runs. */
record PredictionCase(
        String workload, Prediction prediction, double allocated, Pair young, Pair full, Pair promoted, Pair pause) {

    /** One figure. */
    record Pair(double real, double predicted, double low, double high) {
        boolean isHeld() {
            return real >= low && real <= high;
        }

        double halfWidth() {
            return (high - low) / 2 / Math.max(1, predicted);
        }

        String in(double unit) {
            return Math.round(real / unit) + ", " + Math.round(predicted / unit) + " (" + Math.round(low / unit) + "-"
                    + Math.round(high / unit) + ")";
        }
    }

    static PredictionCase of(String workload, Prediction prediction, List<Run> real) {
        // Other work on the machine can only lengthen pauses.
        Run calmest =
                Collections.min(real, Comparator.comparingDouble(run -> run.gc().pauseMillis()));
        return new PredictionCase(
                workload,
                prediction,
                Scores.median(real, Run::allocatedBytes),
                pair(prediction, Totals::youngCollections, real, GcLogTotals::young),
                pair(prediction, Totals::fullCollections, real, GcLogTotals::full),
                pair(prediction, Totals::promotedBytes, real, GcLogTotals::promotedBytes),
                pair(prediction, Totals::pauseMillis, List.of(calmest), GcLogTotals::pauseMillis));
    }

    private static Pair pair(
            Prediction prediction,
            ToDoubleFunction<Totals> predicted,
            List<Run> real,
            ToDoubleFunction<GcLogTotals> logged) {
        return new Pair(
                Scores.median(real, run -> logged.applyAsDouble(run.gc())),
                predicted.applyAsDouble(prediction.predicted()),
                predicted.applyAsDouble(prediction.low()),
                predicted.applyAsDouble(prediction.high()));
    }

    /** A count that is off by one is right. */
    double youngError() {
        double off = Math.abs(young.predicted() - young.real());
        return off <= 1 ? 0 : off / young.real();
    }

    boolean fullsAgree() {
        return Math.abs(full.predicted() - full.real()) <= 1;
    }

    double promotedError() {
        return Scores.promotionError(promoted.predicted(), promoted.real(), allocated);
    }

    double pauseError() {
        return Math.abs(pause.predicted() / pause.real() - 1);
    }

    static void table(List<PredictionCase> cases) {
        Scores.header("Workload", "Flags", "Young: real, predicted", "Full", "Promoted MB", "Error", "Pause ms");
        for (PredictionCase one : cases) {
            Scores.row(
                    one.workload(),
                    one.prediction().settings().flags().toString().replace("-XX:", "")
                            + (one.prediction().predicted().outOfMemory() ? " (out of memory predicted)" : ""),
                    one.young().in(1),
                    one.full().in(1),
                    one.promoted().in(1 << 20),
                    Scores.percent(one.promotedError()),
                    one.pause().in(1));
        }
    }
}
