package dev.tenure.cli.predict;

import dev.tenure.analysis.predict.Caveats;
import dev.tenure.analysis.predict.Goal;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Searches the collectors and their sizes for the flags that best meet a goal.",
        footer = "%nExamples:%n  tenure tune app.tenure --goal min-heap"
                + "%n  tenure tune app.tenure --goal pause --max-heap 2g --collector g1")
final class TuneCommand implements Runnable {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = Recordings.DESCRIPTION)
    private List<Path> files = List.of();

    @Option(
            names = "--goal",
            paramLabel = "GOAL",
            description = {
                "min-heap: the smallest heap with no full collection and under 5%% of the time in pauses.",
                "throughput: the least time in pauses. The default.",
                "pause: the shortest longest pause, weighed against the total."
            })
    private Goal goal = Goal.THROUGHPUT;

    @Option(
            names = "--max-heap",
            paramLabel = "SIZE",
            converter = TargetJvm.Size.class,
            description = "The largest heap to try. Default: the recorded one; for min-heap, 75%% of the memory.")
    private @Nullable Long maxHeap;

    @Option(
            names = "--collector",
            paramLabel = "NAME",
            split = ",",
            description = "Search only these: serial, parallel, g1 or, with --jdk 8 or 11, cms.")
    private List<Collector> collectors = List.of();

    @Mixin
    private TargetJvm jvm = new TargetJvm();

    @Mixin
    private Output output = new Output();

    private record Json(Goal goal, boolean met, long maxHeapBytes, List<Candidate> candidates, Caveats caveats) {}

    private record Candidate(
            List<String> flags,
            Totals predicted,
            Totals low,
            Totals high,
            Collector collector,
            long heapBytes,
            double longestPauseMillis,
            double pauseShare) {
        static Candidate of(Prediction found) {
            return new Candidate(
                    found.settings().flags().words(),
                    found.predicted(),
                    found.low(),
                    found.high(),
                    found.settings().collector(),
                    found.settings().sizes().maxHeap(),
                    found.longestPauseMillis(),
                    found.pauseShare());
        }
    }

    @Override
    public void run() {
        Tuning tuning;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            Predictor predictor = Recordings.predictor(files);
            progress.update("Searching");
            Settings target = jvm.resolve(predictor.recorded(), Flags.of());
            long most = maxHeap != null ? maxHeap : Tuning.defaultMaxHeap(target, goal);
            tuning = Tuning.of(predictor, target, goal, most, collectorsOf(target));
        }
        List<Candidate> candidates =
                tuning.candidates().stream().map(Candidate::of).toList();
        output.print(
                () -> new Json(goal, tuning.met(), tuning.maxHeap(), candidates, tuning.caveats()),
                text -> new TuneText(files, tuning, text).write());
    }

    private List<Collector> collectorsOf(Settings target) {
        return !collectors.isEmpty()
                ? collectors.stream().distinct().toList()
                : Arrays.stream(Collector.values())
                        .filter(collector -> collector != Collector.CMS || target.jdk() <= 11)
                        .toList();
    }
}
