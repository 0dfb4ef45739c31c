package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "overhead",
        description =
                "Compares the cost of recording with that of other tools, in paired runs. Needs a quiet Linux machine.")
final class OverheadBenchmark implements Callable<Integer> {
    private static final List<String> HEAP = List.of("-Xms256m", "-Xmx256m");

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--workloads", split = ",", description = "All six by default.")
    private List<String> workloads = Runs.WORKLOADS;

    @Option(names = "--tools", split = ",", description = "Of ${COMPLETION-CANDIDATES}. Default: TENURE,JFR,ASYNC.")
    private List<Tool> tools = List.of(Tool.TENURE, Tool.JFR, Tool.ASYNC);

    @Option(names = "--rounds", description = "How many more runs of each. Default: 5.")
    private int rounds = 5;

    @Option(names = "--scale", description = "The workloads' scale. Default: 3.")
    private double scale = 3;

    @Option(names = "--start-up", description = "Time the start of an empty program and of Tomcat instead.")
    private boolean startUp;

    @Option(
            names = "--results",
            paramLabel = "FILE",
            description = "Add to the rounds kept in this file, and report them all.")
    private @Nullable Path kept;

    /** A tool's run, over the same round's run with no agent. The memory is a difference, in megabytes. */
    private record Pair(
            String workload, Tool tool, double time, double bytes, double collections, double resident, double cpu) {
        static Pair parse(String line) {
            String[] cells = line.split(" ", -1);
            double[] numbers = Arrays.stream(cells)
                    .skip(2)
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            return new Pair(
                    cells[0], Tool.valueOf(cells[1]), numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
        }

        String line() {
            return workload + " " + tool + " " + time + " " + bytes + " " + collections + " " + resident + " " + cpu
                    + "\n";
        }
    }

    private record Finished(String output, double seconds, double residentMegabytes, double cpuSeconds) {
        double field(String name) {
            return Double.parseDouble(Objects.requireNonNull(Run.parse(output).get(name)));
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(Runs.ROOT.resolve("benchmarks/suite/target"), "overhead");
        if (startUp) {
            startUp(scratch);
            return 0;
        }
        Path results = kept == null ? scratch.resolve("results") : kept;
        for (int round = 0; round < rounds; round++) {
            for (String workload : workloads) {
                System.err.println("round " + (round + 1) + " of " + rounds + ": " + workload);
                Map<Tool, Finished> finished =
                        round(scratch, "-jar", Runs.WORKLOADS_JAR.toString(), workload, Double.toString(scale));
                Finished none = Objects.requireNonNull(finished.remove(Tool.NONE));
                for (Map.Entry<Tool, Finished> entry : finished.entrySet()) {
                    Files.writeString(
                            results,
                            pair(workload, entry.getKey(), entry.getValue(), none)
                                    .line(),
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND);
                }
            }
        }
        report(Files.readAllLines(results).stream().map(Pair::parse).toList());
        return 0;
    }

    private static Pair pair(String workload, Tool tool, Finished with, Finished none) {
        ToDoubleFunction<Finished> collections = run -> run.field("young_gcs") + run.field("old_gcs");
        return new Pair(
                workload,
                tool,
                with.field("steady_ms") / none.field("steady_ms"),
                with.field("allocated_bytes") / none.field("allocated_bytes"),
                collections.applyAsDouble(with) / collections.applyAsDouble(none),
                with.residentMegabytes() - none.residentMegabytes(),
                with.cpuSeconds() / none.cpuSeconds());
    }

    /** One run with each tool and one with none, in a random order, so that drift favours none. */
    private Map<Tool, Finished> round(Path scratch, String... program) throws IOException, InterruptedException {
        List<Tool> order = new ArrayList<>(tools);
        order.add(Tool.NONE);
        Collections.shuffle(order);
        Map<Tool, Finished> finished = new EnumMap<>(Tool.class);
        for (Tool tool : order) {
            finished.put(
                    tool,
                    run(
                            scratch,
                            Stream.of(List.of(runs.java()), HEAP, tool.options(scratch), List.of(program))
                                    .flatMap(List::stream)
                                    .toList()));
        }
        return finished;
    }

    private static Finished run(Path scratch, List<String> command) throws IOException, InterruptedException {
        Path output = scratch.resolve("output");
        double cpuBefore = childrenCpuSeconds();
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        double resident = 0;
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            resident = Math.max(resident, peakResidentMegabytes(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException(command + " failed:\n" + Files.readString(output));
        }
        return new Finished(Files.readString(output), seconds, resident, childrenCpuSeconds() - cpuBefore);
    }

    /** The user and system time of the children that have ended, which Linux counts in hundredths of a second. */
    private static double childrenCpuSeconds() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(afterName[13]) + Long.parseLong(afterName[14])) / 100.0;
    }

    private static double peakResidentMegabytes(Process process) {
        try {
            String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
            int peak = status.indexOf("VmHWM:");
            return peak < 0
                    ? 0
                    : Long.parseLong(status.substring(peak + 6, status.indexOf("kB", peak))
                                    .strip())
                            / 1024.0;
        } catch (IOException e) {
            // It has just ended.
            return 0;
        }
    }

    private void startUp(Path scratch) throws IOException, InterruptedException {
        String jar = Runs.WORKLOADS_JAR.toString();
        List<Map<Tool, Finished>> empty = new ArrayList<>();
        List<Map<Tool, Finished>> tomcat = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            empty.add(round(scratch, "-cp", jar, "workloads.Empty"));
            tomcat.add(round(scratch, "-jar", jar, "tomcat", "0"));
        }
        Scores.header("Seconds added, start to exit (median)", "Empty program", "Tomcat");
        for (Tool tool : tools) {
            ToDoubleFunction<Map<Tool, Finished>> added =
                    round -> Objects.requireNonNull(round.get(tool)).seconds()
                            - Objects.requireNonNull(round.get(Tool.NONE)).seconds();
            Scores.row(
                    tool.title,
                    String.format(Locale.ROOT, "%.2f", Scores.median(empty, added)),
                    String.format(Locale.ROOT, "%.2f", Scores.median(tomcat, added)));
        }
    }

    private static void report(List<Pair> pairs) {
        List<Tool> tools = pairs.stream().map(Pair::tool).distinct().sorted().toList();
        Scores.header(
                Stream.concat(Stream.of("Against no agent"), tools.stream().map(tool -> tool.title))
                        .toArray(String[]::new));
        for (String workload : pairs.stream().map(Pair::workload).distinct().toList()) {
            row(
                    "Steady-state time, " + workload,
                    tools,
                    pairs.stream()
                            .filter(pair -> pair.workload().equals(workload))
                            .toList(),
                    some -> withInterval(some, Pair::time));
        }
        row("Steady-state time, geometric mean", tools, pairs, some -> withInterval(some, Pair::time));
        row("CPU time of the whole run", tools, pairs, some -> withInterval(some, Pair::cpu));
        row("Bytes allocated", tools, pairs, some -> withInterval(some, Pair::bytes));
        row("Collections", tools, pairs, some -> withInterval(some, Pair::collections));
        row(
                "Peak resident memory",
                tools,
                pairs,
                some -> String.format(Locale.ROOT, "%+.0f MB", Scores.median(some, Pair::resident)));
        row("Pairs of runs", tools, pairs, some -> Integer.toString(some.size()));
    }

    private static void row(String title, List<Tool> tools, List<Pair> pairs, Function<List<Pair>, String> cell) {
        Stream<String> cells = tools.stream()
                .map(tool -> pairs.stream().filter(pair -> pair.tool() == tool).toList())
                .map(some -> some.isEmpty() ? "" : cell.apply(some));
        Scores.row(Stream.concat(Stream.of(title), cells).toArray());
    }

    /** The geometric mean, with half the width of its 95% interval. */
    private static String withInterval(List<Pair> pairs, ToDoubleFunction<Pair> ratio) {
        double[] logs = pairs.stream().mapToDouble(ratio).map(Math::log).toArray();
        double mean = Arrays.stream(logs).average().orElseThrow();
        int freedom = logs.length - 1;
        if (freedom == 0) {
            return Scores.change(Math.exp(mean));
        }
        double error = Math.sqrt(
                Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum() / freedom / logs.length);
        // Student's t, to within a few percent.
        double t = freedom == 1 ? 12.7 : 1.96 + 2.4 / (freedom - 0.97);
        return Scores.change(Math.exp(mean)) + " ± " + Scores.percent(t * error);
    }
}
