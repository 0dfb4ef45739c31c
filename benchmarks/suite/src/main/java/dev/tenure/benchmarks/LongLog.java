package dev.tenure.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a GC log of any size from a real one, which is repeated with its times and numbers running on. */
final class LongLog {
    private static final Pattern EVENT = Pattern.compile("\\[([\\d.]+)s](.*?GC\\()(\\d+)(.*)");

    private LongLog() {}

    /** The log of a real run under G1, with these tags. */
    static Path seed(Runs runs, String tags, Path directory) throws IOException, InterruptedException {
        Path seed = directory.resolve("seed-" + tags.length() + ".log");
        if (!Files.exists(seed)) {
            runs.workload(List.of("-XX:+UseG1GC", "-Xmx192m", "-Xlog:" + tags + ":file=" + seed), "caffeine", 1);
        }
        return seed;
    }

    static void write(Path seed, int megabytes, Path log) throws IOException {
        List<String> lines = Files.readAllLines(seed);
        List<Matcher> events =
                lines.stream().map(EVENT::matcher).filter(Matcher::matches).toList();
        long millis = 1 + millis(events.get(events.size() - 1));
        long ids = 1
                + events.stream()
                        .mapToLong(event -> Long.parseLong(event.group(3)))
                        .max()
                        .orElseThrow();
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
    }

    private static long millis(Matcher event) {
        return Long.parseLong(event.group(1).replace(".", ""));
    }
}
