package dev.tenure.cli.predict;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Goal;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.cli.understand.Figure;
import dev.tenure.simulator.flags.Collector;
import java.util.ArrayList;
import java.util.List;

/** The sentences about a tuning that the terminal and the report share. */
public final class TuneWords {
    private TuneWords() {}

    /** A sentence without its closing mark, as the flags may follow it. */
    public static String verdict(Tuning tuning) {
        Prediction best = tuning.best();
        String heap = Units.bytes(best.settings().sizes().maxHeap());
        Collector collector = best.settings().collector();
        String minHeap =
                "no full collection and under " + Math.round(100 * Goal.PAUSE_SHARE) + "% of the time in pauses";
        if (!tuning.met()) {
            return "No heap up to " + heap + " is sure to have " + minHeap + ". In that heap, " + collector
                    + " would pause least, for " + Units.percent(best.pauseShare()) + " of the time";
        }
        return switch (tuning.goal()) {
            case MIN_HEAP -> "The smallest heap with " + minHeap + " is " + heap + ", under " + collector;
            case THROUGHPUT ->
                "In a heap of " + heap + ", " + collector + " would pause least: about "
                        + Figure.PAUSE.of(best.predicted()) + " in all, against "
                        + Figure.PAUSE.of(tuning.now().predicted()) + " now";
            case PAUSE ->
                "In a heap of " + heap + ", " + collector
                        + " would pause best, with the total weighed in: at most about "
                        + Units.millis(best.longestPauseMillis()) + ", against "
                        + Units.millis(tuning.now().longestPauseMillis()) + " now";
        };
    }

    public static List<String> notes(Tuning tuning) {
        Prediction best = tuning.best();
        List<String> notes = new ArrayList<>(Remarks.of(tuning.caveats(), best.settings()));
        Collector collector = best.settings().collector();
        if (tuning.defersFullCollection()) {
            notes.add("Under " + collector + " only a full collection empties old, so a run longer than the recording ("
                    + Units.millis((double) tuning.caveats().runMillis()) + ") may have one.");
        }
        if (tuning.callsSystemGc()) {
            notes.add("The program calls System.gc(), and no heap size prevents those collections.");
        }
        return notes;
    }
}
