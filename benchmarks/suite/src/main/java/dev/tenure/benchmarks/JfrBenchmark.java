package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "jfr", description = "Times explain and sites on JFR files, beside the JDK's jfr view.")
final class JfrBenchmark implements Callable<Integer> {
    /** The views that it takes to learn what a command of Tenure's tells. */
    private record Task(String command, List<String> views) {}

    private static final List<Task> TASKS = List.of(
            new Task("explain", List.of("gc")),
            new Task("explain", List.of("gc", "gc-pauses", "gc-pause-phases")),
            new Task("sites", List.of("allocation-by-site")),
            new Task("leaks", List.of("memory-leaks-by-site")));

    @Option(names = "--jfr", required = true, paramLabel = "PATH", description = "The jfr command of JDK 21 or later.")
    private String jfr = "";

    @Option(names = "--pairs", description = "How many times to run both. Default: 5.")
    private int pairs = 5;

    @Parameters(arity = "1..*", paramLabel = "FILE")
    private List<Path> files = List.of();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Runs.output(List.of(LiveTarget.TENURE, "--version"));
        Scores.header("File, MB", "Command", "jfr view", "Tenure, s", "Time, Tenure / jfr");
        for (Path file : files) {
            for (Task task : TASKS) {
                compare(task, file.toAbsolutePath());
            }
        }
        return 0;
    }

    private void compare(Task task, Path file) throws IOException, InterruptedException {
        List<Double> seconds = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        for (int i = 0; i < pairs; i++) {
            seconds.add(Cost.of(List.of(LiveTarget.TENURE, task.command(), file.toString()))
                    .seconds());
            double theirs = 0;
            for (String view : task.views()) {
                theirs += Cost.of(List.of(jfr, "view", view, file.toString())).seconds();
            }
            ratios.add(seconds.get(i) / theirs);
        }
        Scores.row(
                Scores.tenths(Files.size(file) / 1048576.0),
                task.command(),
                String.join(", ", task.views()),
                String.format(Locale.ROOT, "%.2f", Scores.quantile(seconds, 0.5)),
                String.format(Locale.ROOT, "%.2f", Scores.quantile(ratios, 0.5)));
    }
}
