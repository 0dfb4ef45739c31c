package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "logs", description = "Times explain on large GC logs, beside GCViewer's summary export.")
final class LogBenchmark implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--megabytes", description = "The size of each log. Default: 100.")
    private int megabytes = 100;

    @Option(names = "--pairs", description = "How many times to run both. Default: 3.")
    private int pairs = 3;

    @Option(names = "--no-peer", description = "Leave GCViewer out, as for a log too large for it.")
    private boolean noPeer;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Scores.header("Log", "Tenure", "Its peak memory", "GCViewer", "Its peak memory", "Time, Tenure / GCViewer");
        for (String tags : List.of("gc*", "gc")) {
            Path log = Cost.WORK.resolve("large.log");
            LongLog.write(LongLog.seed(runs, tags, Cost.WORK), megabytes, log);
            List<Cost> ours = new ArrayList<>();
            List<Cost> theirs = new ArrayList<>();
            List<Double> ratios = new ArrayList<>();
            for (int i = 0; i < pairs; i++) {
                ours.add(Cost.of(List.of(LiveTarget.TENURE, "explain", log.toString())));
                theirs.add(
                        noPeer
                                ? new Cost(Double.NaN, Double.NaN)
                                : Cost.of(List.of(
                                        runs.java(),
                                        "-jar",
                                        "lib/gcviewer.jar",
                                        log.toString(),
                                        "gcviewer.csv",
                                        "-t",
                                        "SUMMARY")));
                ratios.add(ours.get(i).seconds() / theirs.get(i).seconds());
            }
            Scores.row(
                    megabytes + " MB of `-Xlog:" + tags + "`",
                    format("%.2f s", Scores.median(ours, Cost::seconds)),
                    format("%.0f MB", Scores.median(ours, Cost::megabytes)),
                    format("%.2f s", Scores.median(theirs, Cost::seconds)),
                    format("%.0f MB", Scores.median(theirs, Cost::megabytes)),
                    format("%.2f", Scores.quantile(ratios, 0.5)));
            Files.delete(log);
        }
        return 0;
    }

    private static String format(String form, double value) {
        return String.format(Locale.ROOT, form, value);
    }
}
