package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "leaks", description = "The leak verdict on the workloads at scale 3, none of which leaks.")
final class LeaksBenchmark implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--collector", description = "G1 (the default), Serial or Parallel.")
    private String collector = "G1";

    @Option(names = "--census", description = "Force old collections.")
    private boolean census;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("| Workload | Old collections | Verdict | Suspects |\n|---|---|---|---|");
        for (String workload : Runs.WORKLOADS) {
            Path file = Runs.ROOT.resolve("benchmarks/suite/target/leaks-" + workload + ".tenure");
            String agent = "-javaagent:" + Runs.AGENT + "=overwrite,out=" + file + (census ? ",census" : "");
            runs.workload(List.of("-Xmx256m", "-XX:+Use" + collector + "GC", agent), workload, 3);
            Leaks leaks = Leaks.of(RecordedRun.read(file));
            System.out.printf(
                    "| %s | %d | %s | %d |%n",
                    workload,
                    leaks.oldCollections(),
                    leaks.verdict(),
                    leaks.with(Verdict.LEAK).size());
        }
        return 0;
    }
}
