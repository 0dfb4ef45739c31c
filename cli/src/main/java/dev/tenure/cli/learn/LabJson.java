package dev.tenure.cli.learn;

import dev.tenure.lab.Result;
import dev.tenure.lab.Trial;
import dev.tenure.lab.bench.Exhibit;
import dev.tenure.lab.bench.Verdict;
import dev.tenure.lab.catalogue.Experiment;
import dev.tenure.lab.catalogue.Topic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lab's results. An experiment that failed is among the errors, and has no verdict. */
record LabJson(List<Entry> results, List<Failure> errors) {
    record Entry(
            String id,
            String claim,
            String observed,
            Verdict verdict,
            int jdk,
            String java,
            String prediction,
            String rule,
            @Nullable String condition,
            List<List<String>> commands,
            List<Exhibit> exhibits,
            List<Trial> sides) {}

    /** The id is null where the JDK itself is at fault. */
    record Failure(@Nullable String id, String java, String message) {
        static Failure of(Result result, String message) {
            return new Failure(
                    result.experiment().id(), result.java().directory().toString(), message);
        }
    }

    record Listing(List<Listed> experiments) {}

    record Listed(
            String id, Topic topic, String claim, @Nullable String condition, String program) {}

    static LabJson of(List<Result> results, List<Failure> errors) {
        List<Entry> entries = new ArrayList<>();
        for (Result result : results) {
            Experiment experiment = result.experiment();
            Trial judged = result.judged();
            if (judged != null) {
                entries.add(new Entry(
                        experiment.id(),
                        experiment.claim(),
                        judged.observed(),
                        judged.verdict(),
                        result.java().feature(),
                        result.java().directory().toString(),
                        experiment.prediction(),
                        experiment.rule(),
                        experiment.condition(),
                        judged.commands(),
                        judged.exhibits(),
                        result.sides()));
            }
        }
        return new LabJson(entries, errors);
    }

    static Listing listing(List<Experiment> experiments) {
        return new Listing(experiments.stream()
                .map(one -> new Listed(one.id(), one.topic(), one.claim(), one.condition(), one.program()))
                .toList());
    }
}
