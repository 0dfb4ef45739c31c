package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.history.HistoryExplanation;
import dev.tenure.simulator.SimulatedCollection;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Says what filled the old generation: from which lines, and by which rule.",
        footer =
                "%nExamples:%n  tenure explain app.tenure%n  tenure explain app.tenure --gc 12%n  tenure explain gc.log*")
final class ExplainCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = Inputs.DESCRIPTION)
    private List<Path> files = List.of();

    @Option(
            names = "--gc",
            paramLabel = "N",
            description =
                    "Walk through one collection. The first young or full one is 1; in a log or a JFR file, N is the JVM's own number.")
    private @Nullable Integer collection;

    @Option(names = "--top", paramLabel = "N", description = "How many lines to show. Default: 8.")
    private int top = 8;

    @Mixin
    private Output output = new Output();

    @Override
    public void run() {
        if (Inputs.sourceOf(files) != Source.RECORDING) {
            HistoryExplanation.print(files, collection, top, output);
            return;
        }
        Runnable print;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            RecordedRun run = RecordedRun.read(files);
            progress.update("Replaying it");
            print = collection == null ? explain(run) : walk(run, collection);
        }
        print.run();
    }

    private Runnable explain(RecordedRun run) {
        Explanation explanation = Explanation.of(run);
        return () -> output.print(
                () -> ExplainJson.of(explanation), text -> new ExplainText(files, explanation, text).write(top));
    }

    private Runnable walk(RecordedRun run, int number) {
        CollectionWalk walk = CollectionWalk.of(run, number);
        SimulatedCollection modelled = RecordedModel.of(run)
                .flatMap(replay -> replay.nearest(run, number))
                .orElse(null);
        return () -> output.print(
                () -> WalkJson.of(walk, modelled), text -> new WalkText(files, run, walk, modelled, text).write(top));
    }
}
