package dev.tenure.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "logs", description = "Times explain on large GC logs, beside GCViewer's summary export.")
final class LogBenchmark implements Callable<Integer> {
    private static final Path WORK = Runs.ROOT.resolve("benchmarks/suite/target");
    private static final Pattern EVENT = Pattern.compile("\\[([\\d.]+)s](.*?GC\\()(\\d+)(.*)");
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private record Cost(double seconds, double megabytes) {}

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
            Path log = largeLog(tags);
            List<Cost> ours = new ArrayList<>();
            List<Cost> theirs = new ArrayList<>();
            List<Double> ratios = new ArrayList<>();
            for (int i = 0; i < pairs; i++) {
                ours.add(cost(Runs.ROOT.resolve("tenure").toString(), "explain", log.toString()));
                theirs.add(
                        noPeer
                                ? new Cost(Double.NaN, Double.NaN)
                                : cost(
                                        runs.java(),
                                        "-jar",
                                        "lib/gcviewer.jar",
                                        log.toString(),
                                        "gcviewer.csv",
                                        "-t",
                                        "SUMMARY"));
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

    /** A real run under G1, repeated with its times and numbers running on. */
    private Path largeLog(String tags) throws IOException, InterruptedException {
        Path seed = WORK.resolve("seed-" + tags.length() + ".log");
        if (!Files.exists(seed)) {
            runs.workload(List.of("-XX:+UseG1GC", "-Xmx192m", "-Xlog:" + tags + ":file=" + seed), "caffeine", 1);
        }
        List<String> lines = Files.readAllLines(seed);
        List<Matcher> events =
                lines.stream().map(EVENT::matcher).filter(Matcher::matches).toList();
        long millis = 1 + millis(events.get(events.size() - 1));
        long ids = 1
                + events.stream()
                        .mapToLong(event -> Long.parseLong(event.group(3)))
                        .max()
                        .orElseThrow();
        Path log = WORK.resolve("large.log");
        try (Writer out = Files.newBufferedWriter(log)) {
            out.write(String.join(
                            "\n", lines.subList(0, lines.indexOf(events.get(0).group()))) + "\n");
            for (long round = 0, size = 0; size < (long) megabytes << 20; round++) {
                for (Matcher event : events) {
                    long at = millis(event) + round * millis;
                    String line = "[" + at / 1_000 + "."
                            + Long.toString(1_000 + at % 1_000).substring(1) + "s]" + event.group(2)
                            + (Long.parseLong(event.group(3)) + round * ids) + event.group(4) + "\n";
                    out.write(line);
                    size += line.length();
                }
            }
        }
        return log;
    }

    private static long millis(Matcher event) {
        return Long.parseLong(event.group(1).replace(".", ""));
    }

    /** Peak memory is the resident size, which Linux shows while the process lives. */
    private static Cost cost(String... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(WORK.toFile())
                .redirectErrorStream(true)
                .redirectOutput(WORK.resolve("logs.out").toFile())
                .start();
        double peak = Double.NaN;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            try {
                Matcher found = PEAK.matcher(Files.readString(Path.of("/proc", "" + process.pid(), "status")));
                peak = found.find() ? Long.parseLong(found.group(1)) / 1024.0 : peak;
            } catch (IOException ended) {
                // The last reading stands.
            }
        }
        if (process.exitValue() != 0) {
            throw new IOException(command[0] + " failed; see " + WORK.resolve("logs.out"));
        }
        return new Cost((System.nanoTime() - start) / 1e9, peak);
    }

    private static String format(String form, double value) {
        return String.format(Locale.ROOT, form, value);
    }
}
