package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "calls",
        description = "The cost of a watched call in JMH, beside JFR's method timing (needs --java of JDK 25).")
final class CallsBenchmark implements Callable<Integer> {
    private static final int METHOD_TIMING_SINCE = 25;

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--forks", description = "JVMs for each figure. Default: 3.")
    private int forks = 3;

    @Override
    public Integer call() throws Exception {
        String type = MethodEntry.class.getName();
        Path scratch = Runs.ROOT.resolve("benchmarks/suite/target");
        String tenure = "-javaagent:" + Runs.AGENT + "=overwrite,out=" + scratch.resolve("calls.tenure") + ",calls="
                + type + "#watched";
        String jfr =
                "-XX:StartFlightRecording:method-timing=" + type + "::watched,filename=" + scratch.resolve("calls.jfr");
        System.out.println("| Threads | Not watched | Tenure adds | JFR adds | Ratio |\n|---|---|---|---|---|");
        for (int threads : List.of(1, 2)) {
            double plain = measure(threads).getScore();
            Result<?> ours = measure(threads, tenure);
            System.out.printf(
                    "| %d | %.1f ns | %.1f ± %.1f ns |", threads, plain, ours.getScore() - plain, ours.getScoreError());
            if (runs.jdk() < METHOD_TIMING_SINCE) {
                System.out.println(" | |");
            } else {
                Result<?> theirs = measure(threads, jfr, "-Xlog:jfr+startup=off");
                double added = theirs.getScore() - plain;
                System.out.printf(
                        " %.1f ± %.1f ns | %.2f |%n", added, theirs.getScoreError(), (ours.getScore() - plain) / added);
            }
        }
        return 0;
    }

    private Result<?> measure(int threads, String... flags) throws RunnerException, IOException, InterruptedException {
        return new Runner(new OptionsBuilder()
                        .include(MethodEntry.class.getName())
                        .jvm(runs.java())
                        .jvmArgs(flags)
                        .jvmArgsAppend(
                                runs.jdk() < METHOD_TIMING_SINCE
                                        ? new String[0]
                                        : new String[] {"--sun-misc-unsafe-memory-access=allow"})
                        .threads(threads)
                        .forks(forks)
                        .warmupIterations(3)
                        .warmupTime(TimeValue.milliseconds(500))
                        .measurementIterations(5)
                        .measurementTime(TimeValue.milliseconds(300))
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult();
    }
}
