package dev.tenure.cli.learn;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.lab.Result;
import dev.tenure.lab.Trial;
import dev.tenure.lab.bench.Verdict;
import dev.tenure.lab.catalogue.Experiment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lab's results as a lesson each, and then as a table. */
final class LabText {
    private static final int LABEL_WIDTH = 11;
    private static final String INDENT = " ".repeat(LABEL_WIDTH);

    private final Text text;
    private final List<JavaHome> homes;

    LabText(Text text, List<JavaHome> homes) {
        this.text = text;
        this.homes = homes;
    }

    void write(List<Result> results, boolean inFull) {
        for (Result result : inFull ? results : List.<Result>of()) {
            if (result.judged() != null) {
                lesson(result, result.judged());
            }
        }
        if (results.size() > 1 || !inFull) {
            text.gap();
            homes.forEach(home -> text.wrapped("", "", tally(results, home)));
            text.gap().table(LabTable.verdicts(results, homes));
        }
        String id = results.get(0).experiment().id();
        if (inFull) {
            text.next("Read a program, or vary it with flags after '--'", "lab", id, "--source");
        } else {
            text.next("See an experiment in full", "lab", id);
        }
    }

    private static String tally(List<Result> results, JavaHome home) {
        List<Result> own =
                results.stream().filter(result -> result.java().equals(home)).toList();
        ToLongFunction<Verdict> count = verdict -> own.stream()
                .filter(result -> result.judged() != null && result.judged().verdict() == verdict)
                .count();
        long failed = own.stream().filter(result -> result.judged() == null).count();
        return "Of " + Units.count(own.size(), "claim") + " on JDK " + home.feature() + ": "
                + Stream.of(Verdict.values())
                        .map(verdict -> verdict + " " + count.applyAsLong(verdict))
                        .collect(Collectors.joining(", "))
                + (failed == 0 ? "." : "; " + failed + " failed to run.");
    }

    private void lesson(Result result, Trial judged) {
        Experiment experiment = result.experiment();
        text.heading(experiment.id() + " on JDK " + result.java().feature() + ": " + judged.verdict());
        field("Claim", experiment.claim());
        commands("Command", judged.commands());
        field("Predicted", experiment.prediction());
        field("Observed", judged.observed());
        field("Verdict", judged.verdict().toString());
        field("Rule", experiment.rule());
        if (experiment.condition() != null) {
            field("Condition", "It holds only when " + experiment.condition() + ".");
        }
        List<List<String>> shown = new ArrayList<>(judged.commands());
        for (Trial side : result.sides()) {
            text.wrapped(INDENT + "- ", INDENT + "  ", side.setting() + ": " + side.verdict() + ". " + side.observed());
            commands(
                    "",
                    side.commands().stream()
                            .filter(command -> !shown.contains(command))
                            .toList());
            shown.addAll(side.commands());
        }
        new ExhibitText(text)
                .write(Stream.concat(Stream.of(judged), result.sides().stream())
                        .flatMap(trial -> trial.exhibits().stream())
                        .distinct()
                        .toList());
    }

    private void field(String label, String words) {
        text.wrapped(padded(label), INDENT, words);
    }

    /** Breaks long commands as a shell reads them. */
    private void commands(String label, List<List<String>> commands) {
        String lead = label.isEmpty() ? INDENT + "  " : INDENT;
        for (int i = 0; i < commands.size(); i++) {
            StringBuilder line = new StringBuilder(i == 0 && !label.isEmpty() ? padded(label) : lead);
            String space = "";
            for (String word : commands.get(i)) {
                String quoted = Text.command(List.of(word));
                if (!space.isEmpty() && line.length() + quoted.length() + 3 > Text.WIDTH) {
                    text.line(line + " \\");
                    line = new StringBuilder(lead + " ");
                }
                line.append(space).append(quoted);
                space = " ";
            }
            text.line(line.toString());
        }
    }

    private static String padded(String label) {
        return label + INDENT.substring(label.length());
    }
}
