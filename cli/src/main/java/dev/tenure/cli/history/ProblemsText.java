package dev.tenure.cli.history;

import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.cli.text.Text;
import java.util.List;

/** A diagnosis, as the terminal and the report give it for any source. */
public final class ProblemsText {
    private ProblemsText() {}

    /** What stands before the rest of an answer; empty if promotion is the main thing. */
    public static List<String> lead(Diagnosis diagnosis) {
        return diagnosis.lead() == null
                ? List.of()
                : List.of(diagnosis.lead().finding(), diagnosis.lead().remedy());
    }

    /** The problems that do not lead, the worst first. */
    public static List<String> others(Diagnosis diagnosis) {
        return diagnosis.problems().stream()
                .filter(problem -> !problem.equals(diagnosis.lead()))
                .map(problem -> problem.finding() + " " + problem.remedy())
                .toList();
    }

    public static void writeOthers(Diagnosis diagnosis, Text text) {
        if (!others(diagnosis).isEmpty()) {
            text.heading((diagnosis.lead() == null ? "Problems" : "Other problems") + ", the worst first");
            others(diagnosis).forEach(text::bullet);
        }
    }
}
