package dev.tenure.cli.learn;

import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.lab.Result;
import dev.tenure.lab.catalogue.Experiment;
import dev.tenure.lab.catalogue.Topic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of claims. */
final class LabTable {
    private static final int ID_WIDTH = 25;

    private LabTable() {}

    static void listing(List<Experiment> experiments, Text text) {
        byTopic(experiments.stream()).forEach((topic, own) -> {
            text.heading(topic.title() + " (" + topic + ")");
            for (Experiment experiment : own) {
                String id = experiment.id();
                text.wrapped(id + " ".repeat(ID_WIDTH - id.length()), " ".repeat(ID_WIDTH), experiment.claim());
            }
        });
        text.next(
                "Try one, a topic, or with no name all",
                "lab",
                experiments.get(0).id());
    }

    static Table verdicts(List<Result> results, List<JavaHome> homes) {
        Table table =
                new Table(Stream.concat(Stream.of("Claim"), columns(homes)).toArray(String[]::new));
        cells(results)
                .forEach((experiment, cells) -> table.row(Stream.concat(Stream.of(experiment.id()), cells.stream())
                        .toArray()));
        return table;
    }

    static void markdown(List<Result> results, List<JavaHome> homes, Text text) {
        Map<Experiment, List<String>> cells = cells(results);
        byTopic(cells.keySet().stream()).forEach((topic, own) -> {
            text.gap().line("## " + topic.title()).gap();
            text.line("| Id | Claim | " + columns(homes).collect(Collectors.joining(" | ")) + " | Holds only when |");
            text.line("|---".repeat(homes.size() + 3) + "|");
            for (Experiment experiment : own) {
                text.line("| <a id=\"" + experiment.id() + "\"></a>`" + experiment.id() + "` | " + experiment.claim()
                        + " | "
                        + String.join(" | ", cells.getOrDefault(experiment, List.of())) + " | "
                        + Objects.requireNonNullElse(experiment.condition(), "") + " |");
            }
        });
    }

    private static Stream<String> columns(List<JavaHome> homes) {
        return homes.stream().map(home -> "JDK " + home.feature());
    }

    private static Map<Experiment, List<String>> cells(List<Result> results) {
        return results.stream()
                .collect(Collectors.groupingBy(
                        Result::experiment,
                        LinkedHashMap::new,
                        Collectors.mapping(
                                result -> result.judged() == null
                                        ? "(error)"
                                        : result.judged().verdict().toString(),
                                Collectors.toList())));
    }

    private static Map<Topic, List<Experiment>> byTopic(Stream<Experiment> experiments) {
        return experiments.collect(Collectors.groupingBy(Experiment::topic, TreeMap::new, Collectors.toList()));
    }
}
