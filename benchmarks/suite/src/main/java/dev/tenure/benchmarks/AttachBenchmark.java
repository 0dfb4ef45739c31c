package dev.tenure.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "attach", description = "Attaches halfway through each workload, and records the second half.")
final class AttachBenchmark implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--workloads", split = ",", description = "All six by default.")
    private List<String> workloads = Runs.WORKLOADS;

    @Option(names = "--collectors", split = ",", description = "G1 and Serial by default.")
    private List<String> collectors = List.of("G1", "Serial");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Scores.header(
                "Workload",
                "Collector",
                "Checksum",
                "Attributed",
                "Seconds to attach",
                "Longest pause, ms",
                "Full GCs for metaspace",
                "Remark");
        for (String collector : collectors) {
            for (String workload : workloads) {
                try (LiveTarget target = LiveTarget.halfway(runs.java(), collector, workload)) {
                    record(target, workload, collector);
                }
            }
        }
        return 0;
    }

    private void record(LiveTarget target, String workload, String collector) throws IOException, InterruptedException {
        Path file = target.directory.resolve("half.tenure");
        long fullBefore = target.fullCollectionsForMetaspace();
        long start = System.nanoTime();
        Process recorder = new ProcessBuilder(LiveTarget.TENURE, "record", target.pid(), "-o", file.toString()).start();
        BufferedReader said = recorder.errorReader(UTF_8);
        String first = LiveTarget.awaitLine(said, "tenure: ");
        String remark = first.contains("Ctrl-C") ? "" : first.replaceFirst("tenure: (.*?)(, the hottest|\\. ).*", "$1");
        if (first.contains("got probes")) {
            LiveTarget.awaitLine(said, "tenure: recording");
        } else if (!remark.isEmpty()) {
            Scores.row(workload, collector, "", "", "", "", "", remark);
            return;
        }
        double seconds = Scores.tenths((System.nanoTime() - start) / 1e9);
        target.resume();
        String checksum = Run.parse(target.awaitLine("RESULT")).get("checksum");
        said.lines().forEach(line -> {});
        recorder.waitFor();
        Explanation explanation = Explanation.of(RecordedRun.read(file));
        Run plain = runs.plain(workload, List.of("-XX:+UseG1GC", "-Xms256m", "-Xmx256m"), 1);
        Scores.row(
                workload,
                collector,
                plain.checksum().equals(checksum) ? "same" : "DIFFERS",
                Scores.percent(Scores.attributedShare(explanation)),
                seconds,
                Math.round(target.longestPauseMillis()),
                target.fullCollectionsForMetaspace() - fullBefore,
                remark);
    }
}
