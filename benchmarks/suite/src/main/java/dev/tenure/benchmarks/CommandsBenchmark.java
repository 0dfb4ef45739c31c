package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "commands",
        description =
                "Times every command, with its peak memory, on a small input, a usual one and one ten times that.")
final class CommandsBenchmark implements Callable<Integer> {
    private static final List<String> ON_RECORDINGS = List.of(
            "explain FILE",
            "explain FILE --gc 9",
            "sites FILE",
            "leaks FILE",
            "calls FILE",
            "check FILE",
            "diff FILE FILE",
            "export FILE --format collapsed -o /dev/null",
            "export FILE --format pprof -o /dev/null",
            "export FILE --format csv -o /dev/null",
            "whatif FILE -- -Xmx512m",
            "tune FILE",
            "report FILE -o /dev/null");
    private static final List<String> ON_LOGS =
            List.of("explain LOG", "check LOG", "export LOG --format csv -o /dev/null", "report LOG -o /dev/null");
    private static final List<String> ON_JVMS = List.of(
            "ps",
            "status PID",
            "status PID --watch 10ms --count 10",
            "threads PID --interval 10ms",
            "classes PID",
            "strings PID",
            "jcmd PID VM.flags",
            "check PID",
            "layout java.lang.Thread --pid PID --allow-full-gc",
            "footprint PID " + Crowd.class.getName() + "#KEPT --allow-full-gc",
            "record PID --duration 1s -o OUT --overwrite --allow-full-gc");
    private static final List<String> ALONE = List.of(
            "agent-path",
            "layout java.util.HashMap",
            "frames java.util.HashMap",
            "record -o OUT --overwrite -- JAVA -version",
            "lab dynamic-age",
            "demo");

    enum Size {
        SMALL(0, 0, 1),
        USUAL(1, 100, 10),
        TENFOLD(10, 1_024, 100);

        final int hours;
        final int logMegabytes;

        /** As {@link Crowd} takes them. Each also gets 164 MB of heap. */
        final int units;

        Size(int hours, int logMegabytes, int units) {
            this.hours = hours;
            this.logMegabytes = logMegabytes;
            this.units = units;
        }
    }

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--inputs", paramLabel = "DIR", description = "Where the inputs are kept; they take 1.5 GB.")
    private Path inputs = Cost.WORK.resolve("inputs");

    @Option(names = "--sizes", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Size> sizes = List.of(Size.values());

    @Option(names = "--only", paramLabel = "REGEX", description = "Only the commands in which this is found.")
    private Pattern only = Pattern.compile("");

    private interface Timing {
        Map<String, Cost> at(Size size, List<String> commands) throws IOException, InterruptedException;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        inputs = Files.createDirectories(inputs).toAbsolutePath();
        // The first run makes the launcher's class archive.
        Cost.of(List.of(LiveTarget.TENURE, "--version"));
        table(
                ON_RECORDINGS,
                sizes,
                (size, commands) -> time(commands, "FILE", recording(size).toString()));
        table(
                ON_LOGS,
                sizes,
                (size, commands) -> time(commands, "LOG", log(size).toString()));
        table(ON_JVMS, sizes, this::onJvm);
        table(ALONE, List.of(Size.SMALL), (size, commands) -> time(commands, "JAVA", runs.java()));
        return 0;
    }

    private void table(List<String> all, List<Size> columns, Timing timing) throws IOException, InterruptedException {
        List<String> commands = all.stream().filter(only.asPredicate()).toList();
        if (commands.isEmpty()) {
            return;
        }
        List<String> titles = new ArrayList<>(List.of("Command"));
        List<Map<String, Cost>> costs = new ArrayList<>();
        for (Size size : columns) {
            titles.add(size.name().toLowerCase(Locale.ROOT));
            costs.add(timing.at(size, commands));
        }
        Scores.header(titles.toArray(String[]::new));
        for (String command : commands) {
            List<String> cells = new ArrayList<>(List.of("`" + command + "`"));
            costs.stream()
                    .map(column -> column.get(command))
                    .map(cost -> String.format(Locale.ROOT, "%.2f s, %.0f MB", cost.seconds(), cost.megabytes()))
                    .forEach(cells::add);
            Scores.row(cells.toArray());
        }
    }

    private Map<String, Cost> time(List<String> commands, String placeholder, String input)
            throws IOException, InterruptedException {
        Map<String, String> values =
                Map.of(placeholder, input, "OUT", inputs.resolve("out.tenure").toString());
        Map<String, Cost> costs = new LinkedHashMap<>();
        for (String command : commands) {
            List<String> words = new ArrayList<>(List.of(LiveTarget.TENURE));
            for (String word : command.split(" ", -1)) {
                words.add(values.getOrDefault(word, word));
            }
            costs.put(command, Cost.of(words));
        }
        return costs;
    }

    private Map<String, Cost> onJvm(Size size, List<String> commands) throws IOException, InterruptedException {
        String heap = Math.max(256, 164 * size.units) + "m";
        String classPath = Cost.WORK.resolve("classes").toString();
        try (LiveTarget target = new LiveTarget(
                runs.java(),
                List.of(
                        "-XX:+UseG1GC",
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-cp",
                        classPath,
                        Crowd.class.getName(),
                        "" + size.units))) {
            target.awaitLine("READY");
            // Starts its attach listener.
            time(List.of("jcmd PID VM.uptime"), "PID", target.pid());
            return time(commands, "PID", target.pid());
        }
    }

    /** Of javac, whose stacks vary more than any other workload's. */
    private Path recording(Size size) throws IOException, InterruptedException {
        Path seed = inputs.resolve("0h.tenure");
        if (!Files.exists(seed)) {
            String agent = "-javaagent:" + Runs.AGENT + "=out=" + seed
                    + ",calls=com.sun.tools.javac.main.JavaCompiler#attribute";
            runs.workload(List.of("-XX:+UseG1GC", "-Xms256m", "-Xmx256m", agent), "javac", 1);
        }
        Path file = inputs.resolve(size.hours + "h.tenure");
        if (!Files.exists(file)) {
            LongRecording.write(seed, Duration.ofHours(size.hours), file);
        }
        return file;
    }

    private Path log(Size size) throws IOException, InterruptedException {
        Path seed = LongLog.seed(runs, "gc*", inputs);
        Path file = size == Size.SMALL ? seed : inputs.resolve(size.logMegabytes + "MB.log");
        if (!Files.exists(file)) {
            LongLog.write(seed, size.logMegabytes, file);
        }
        return file;
    }
}
