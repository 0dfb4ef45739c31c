package dev.tenure.cli.history;

import static dev.tenure.analysis.Units.count;
import static dev.tenure.analysis.Units.millis;

import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.LongPause;
import dev.tenure.cli.text.Text;

/** The lengths of the pauses, and the longest ones with their reasons. */
public final class PausesText {
    private static final int LONGEST = 3;

    private PausesText() {}

    public static void write(GcSummary history, Text text) {
        Pauses pauses = history.pauses();
        if (pauses == null || pauses.count() == 0) {
            return;
        }
        text.heading("Pauses (measured)")
                .line(count(pauses.count()) + " in all: median " + millis(pauses.p50()) + ", 90% "
                        + millis(pauses.p90()) + ", 99% " + millis(pauses.p99()) + ", 99.9% " + millis(pauses.p999())
                        + ", longest " + millis(pauses.max()) + ".");
        history.longest().stream().limit(LONGEST).forEach(pause -> text.bullet(sentences(pause)));
    }

    public static String sentences(LongPause pause) {
        return (HistoryWords.title(pause.event()) + ". " + String.join(" ", pause.reasons())).strip();
    }
}
