package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.simulator.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "recording", description = "Holds recordings against the GC log and against runs without the agent.")
final class RecordingBenchmark implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--workloads", split = ",", description = "All six by default.")
    private List<String> workloads = Runs.WORKLOADS;

    @Option(names = "--collectors", split = ",", description = "Serial, Parallel and G1 by default.")
    private List<String> collectors = List.of("Serial", "Parallel", "G1");

    @Option(
            names = "--repeats",
            description = "Recordings of each; their median is set against the plain runs' median.")
    private int repeats = 3;

    /** One recording, beside its own GC log. */
    private record Scored(Run run, Explanation explanation) {
        double promotionError() {
            return Scores.promotionError(
                    (double) explanation.sites().total().promoted().bytes(),
                    (double) run.gc().promotedBytes(),
                    (double) run.allocatedBytes());
        }

        boolean countsAgree() {
            Totals measured = explanation.measured();
            return measured.youngCollections() == run.gc().young()
                    && measured.fullCollections() == run.gc().full()
                    && explanation.coverage().missingCollections() == 0;
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Double> errors = new ArrayList<>();
        Scores.header(
                "Workload",
                "Collector",
                "Checksum",
                "Attributed bytes",
                "Counts equal the log's",
                "Promoted MB: log, measured, sites",
                "Error",
                "Promotion with the agent",
                "Young GCs without, with",
                "Full GCs without, with");
        for (String collector : collectors) {
            List<String> flags = List.of("-XX:+Use" + collector + "GC", "-Xms256m", "-Xmx256m");
            for (String workload : workloads) {
                List<Run> plain = new ArrayList<>();
                List<Scored> recorded = new ArrayList<>();
                for (int n = 1; n <= 3; n++) {
                    plain.add(runs.plain(workload, flags, n));
                }
                for (int n = 1; n <= repeats; n++) {
                    Run run = runs.recorded(workload, flags, n);
                    recorded.add(new Scored(run, Explanation.of(RecordedRun.read(run.recording()))));
                }
                recorded.forEach(scored -> errors.add(scored.promotionError()));
                row(workload, collector, plain, recorded);
            }
        }
        System.out.println("\nPromoted bytes summed over sites, error against the log: median "
                + Scores.percent(Scores.quantile(errors, 0.5)) + ", 90th percentile "
                + Scores.percent(Scores.quantile(errors, 0.9)) + ".");
        return 0;
    }

    private static void row(String workload, String collector, List<Run> plain, List<Scored> recorded) {
        List<Run> withAgent = recorded.stream().map(Scored::run).toList();
        double allocated = Scores.median(plain, run -> (double) run.allocatedBytes());
        double promotedWithout = Scores.median(plain, run -> (double) run.gc().promotedBytes());
        double promotedWith = Scores.median(withAgent, run -> (double) run.gc().promotedBytes());
        Scores.row(
                workload,
                collector,
                withAgent.stream()
                                .allMatch(run ->
                                        run.checksum().equals(plain.get(0).checksum()))
                        ? "same"
                        : "DIFFERS",
                Scores.change(Scores.median(recorded, scored -> (double)
                                scored.explanation().sites().total().allocated().bytes())
                        / allocated),
                recorded.stream().allMatch(Scored::countsAgree) ? "yes" : "NO",
                megabytes(promotedWith) + ", "
                        + megabytes(Scores.median(recorded, scored ->
                                (double) scored.explanation().measured().promotedBytes()))
                        + ", "
                        + megabytes(Scores.median(recorded, scored -> (double)
                                scored.explanation().sites().total().promoted().bytes())),
                Scores.percent(Scores.median(recorded, Scored::promotionError)),
                Scores.change(1
                        + Math.signum(promotedWith - promotedWithout)
                                * Scores.promotionError(promotedWith, promotedWithout, allocated)),
                count(plain, GcLogTotals::young) + ", " + count(withAgent, GcLogTotals::young),
                count(plain, GcLogTotals::full) + ", " + count(withAgent, GcLogTotals::full));
    }

    private static long count(List<Run> runs, ToIntFunction<GcLogTotals> of) {
        return Math.round(Scores.median(runs, run -> of.applyAsInt(run.gc())));
    }

    private static long megabytes(double bytes) {
        return Math.round(bytes / (1 << 20));
    }
}
