package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Predictor;
import dev.tenure.simulator.flags.Flags;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resize",
        description = "The predicted and the real change in bytes allocated, under a flag that resizes objects.")
final class ResizeBenchmark implements Callable<Integer> {
    private static final List<String> BASE = List.of("-XX:+UseSerialGC", "-Xms256m", "-Xmx256m");

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--flag", description = "Default: -XX:+UseCompactObjectHeaders, which needs --java of JDK 25.")
    private String flag = "-XX:+UseCompactObjectHeaders";

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("| Workload | Predicted | Real | Error, in points |\n|---|---|---|---|");
        List<String> changed = Stream.concat(BASE.stream(), Stream.of(flag)).toList();
        for (String workload : Runs.WORKLOADS) {
            Predictor predictor = new Predictor(
                    RecordedRun.read(runs.recorded(workload, BASE, 1).recording()));
            double predicted = 100.0
                    * predictor.allocatedBytes(predictor.recorded().with(Flags.of(flag)))
                    / predictor.allocatedBytes(predictor.recorded());
            double real = 100.0 * allocated(workload, changed) / allocated(workload, BASE);
            System.out.printf(
                    "| %s | %+.1f%% | %+.1f%% | %.1f |%n",
                    workload, predicted - 100, real - 100, Math.abs(predicted - real));
        }
        return 0;
    }

    /** The least of three runs: in some, C2 happens to remove fewer allocations, by up to 8% in Lucene. */
    private long allocated(String workload, List<String> flags) throws IOException, InterruptedException {
        long least = Long.MAX_VALUE;
        for (int n = 1; n <= 3; n++) {
            least = Math.min(least, runs.plain(workload, flags, n).allocatedBytes());
        }
        return least;
    }
}
