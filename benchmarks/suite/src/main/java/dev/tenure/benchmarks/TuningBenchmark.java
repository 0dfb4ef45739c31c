package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Goal;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.analysis.predict.Tuning;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tuning",
        description = "Runs each workload with the flags of tune --goal min-heap, and with two thirds of that heap.")
final class TuningBenchmark implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--workloads", split = ",", description = "All six by default.")
    private List<String> workloads = Runs.WORKLOADS;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Scores.header("Workload", "Flags found", "Predicted pause share", "Real run", "With two thirds of the heap");
        for (String workload : workloads) {
            Run recorded = runs.recorded(workload, List.of("-XX:+UseG1GC", "-Xms256m", "-Xmx256m"), 1);
            Predictor predictor = new Predictor(RecordedRun.read(recorded.recording()));
            Prediction best = Tuning.of(
                            predictor,
                            predictor.recorded(),
                            Goal.MIN_HEAP,
                            Tuning.defaultMaxHeap(predictor.recorded(), Goal.MIN_HEAP),
                            List.of(Collector.SERIAL, Collector.PARALLEL, Collector.G1))
                    .candidates()
                    .get(0);
            List<String> flags = best.settings().flags().words();
            Scores.row(
                    workload,
                    "`" + String.join(" ", flags) + "`",
                    Scores.percent(best.pauseShare()),
                    outcome(workload, flags),
                    outcome(
                            workload,
                            flags.stream().map(TuningBenchmark::twoThirds).toList()));
        }
        return 0;
    }

    private static String twoThirds(String flag) {
        return flag.startsWith("-Xm")
                ? flag.substring(0, 4) + (Flags.parseSize(flag.substring(4)) >> 20) * 2 / 3 + "m"
                : flag;
    }

    private String outcome(String workload, List<String> flags) throws IOException, InterruptedException {
        Run run;
        try {
            run = runs.plain(workload, flags, 1);
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).contains("OutOfMemoryError")) {
                return "misses: OutOfMemoryError";
            }
            throw e;
        }
        double share = run.gc().pauseMillis() / run.wallMillis();
        return (run.gc().full() == 0 && share < Goal.PAUSE_SHARE ? "meets: " : "misses: ")
                + run.gc().full() + " full, " + Scores.percent(share);
    }
}
