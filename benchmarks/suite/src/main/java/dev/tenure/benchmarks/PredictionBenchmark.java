package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "prediction",
        description = "Records each workload once at 256 MB, predicts other settings, and holds the predictions against"
                + " the median of three runs without the agent.")
final class PredictionBenchmark implements Callable<Integer> {
    private static final List<String> SETTINGS = List.of(
            "-XX:+UseSerialGC -Xms256m -Xmx256m",
            "-XX:+UseSerialGC -Xms256m -Xmx256m -Xmn32m",
            "-XX:+UseSerialGC -Xms512m -Xmx512m",
            "-XX:+UseSerialGC -Xms256m -Xmx256m -Xmn128m -XX:SurvivorRatio=3",
            "-XX:+UseSerialGC -Xms32m -Xmx192m -XX:MaxTenuringThreshold=3",
            "-XX:+UseParallelGC -Xms256m -Xmx256m",
            "-XX:+UseParallelGC -Xms512m -Xmx512m",
            "-XX:+UseParallelGC -Xms256m -Xmx256m -Xmn48m -XX:-UseAdaptiveSizePolicy",
            "-XX:+UseParallelGC -Xms64m -Xmx384m",
            "-XX:+UseG1GC -Xms160m -Xmx160m",
            "-XX:+UseG1GC -Xms512m -Xmx512m",
            "-XX:+UseG1GC -Xms256m -Xmx256m -Xmn48m",
            "-XX:+UseG1GC -Xms64m -Xmx384m -XX:MaxTenuringThreshold=4");

    @Mixin
    private Runs runs = new Runs();

    @Option(
            names = "--workloads",
            split = ",",
            description = "By default the eight that the models were corrected on; routes and logs were not.")
    private List<String> workloads =
            Stream.concat(Runs.WORKLOADS.stream(), Stream.of("batch", "xml")).toList();

    @Option(names = "--from", description = "The collector to record under. Default: G1.")
    private String from = "G1";

    @Option(names = "--only", description = "Predict only settings that contain this text, such as Serial.")
    private String only = "";

    @Option(names = "--agent-options", description = "Further options for the agent, such as census.")
    private String agentOptions = "";

    @Option(names = "--recording", description = "Which of the kept recordings to use. Default: 1.")
    private int recording = 1;

    @Option(names = "--cases", description = "Also print every case.")
    private boolean showCases;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String recordedFlags = "-XX:+Use" + from + "GC -Xms256m -Xmx256m";
        List<List<String>> targets = SETTINGS.stream()
                .filter(flags -> flags.contains(only) && !flags.equals(recordedFlags))
                .map(flags -> List.of(flags.split(" ")))
                .toList();
        List<PredictionCase> cases = new ArrayList<>();
        for (String workload : workloads) {
            Run recorded = runs.recorded(workload, List.of(recordedFlags.split(" ")), recording, agentOptions);
            Predictor predictor = new Predictor(RecordedRun.read(recorded.recording()));
            Settings base = predictor.recorded();
            List<Prediction> predictions = predictor.predict(targets.stream()
                    .map(flags -> Settings.of(Flags.parse(flags), base.jdk(), base.machine()))
                    .toList());
            for (int i = 0; i < targets.size(); i++) {
                List<Run> real = new ArrayList<>();
                for (int n = 1; n <= 3; n++) {
                    real.add(runs.plain(workload, targets.get(i), n));
                }
                cases.add(PredictionCase.of(workload, predictions.get(i), real));
            }
        }
        if (showCases) {
            PredictionCase.table(cases);
        }
        summary(cases);
        return 0;
    }

    private static void summary(List<PredictionCase> all) {
        Scores.header(
                "Predicted collector",
                "Cases",
                "Young count: median, 90th percentile",
                "Promoted bytes: median, 90th percentile",
                "Full GCs within 1",
                "Total pause: median",
                "Range holds: young, full, promoted, pause",
                "Half-width: young, promoted, pause");
        for (Collector collector : Collector.values()) {
            List<PredictionCase> cases = all.stream()
                    .filter(one -> one.prediction().settings().collector() == collector)
                    .toList();
            if (!cases.isEmpty()) {
                Scores.row(
                        collector,
                        cases.size(),
                        errors(cases, PredictionCase::youngError),
                        errors(cases, PredictionCase::promotedError),
                        share(cases, PredictionCase::fullsAgree),
                        Scores.percent(Scores.median(cases, PredictionCase::pauseError)),
                        String.join(
                                ", ",
                                share(cases, one -> one.young().isHeld()),
                                share(cases, one -> one.full().isHeld()),
                                share(cases, one -> one.promoted().isHeld()),
                                share(cases, one -> one.pause().isHeld())),
                        String.join(
                                ", ",
                                whole(Scores.median(cases, one -> one.young().halfWidth())),
                                whole(Scores.median(cases, one -> one.promoted().halfWidth())),
                                whole(Scores.median(cases, one -> one.pause().halfWidth()))));
            }
        }
    }

    private static String errors(List<PredictionCase> cases, ToDoubleFunction<PredictionCase> error) {
        List<Double> errors = cases.stream().map(error::applyAsDouble).toList();
        return Scores.percent(Scores.quantile(errors, 0.5)) + ", " + Scores.percent(Scores.quantile(errors, 0.9));
    }

    private static String share(List<PredictionCase> cases, Predicate<PredictionCase> holds) {
        return whole((double) cases.stream().filter(holds).count() / cases.size());
    }

    private static String whole(double share) {
        return Math.round(100 * share) + "%";
    }
}
