package dev.tenure.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Speed is set against an untouched twin, in alternating slices, so that the machine's moods cancel out. */
@Command(name = "cycles", description = "Attaches to and detaches from a busy JVM many times, and shows what is left.")
final class CyclesBenchmark implements Callable<Integer> {
    private static final int WARM_UP_SLICES = 30;
    private static final int SLICES = 60;

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--cycles", description = "Default: 50.")
    private int cycles = 50;

    @Option(names = "--collector", description = "Default: G1.")
    private String collector = "G1";

    @Override
    public Integer call() throws IOException, InterruptedException {
        String classPath = Path.of(System.getProperty("java.class.path")).toAbsolutePath()
                + File.pathSeparator
                + Runs.WORKLOADS_JAR.toAbsolutePath();
        List<String> load = List.of(
                "-XX:+Use" + collector + "GC",
                "-XX:+StartAttachListener",
                "-cp",
                classPath,
                SteadyLoad.class.getName());
        try (LiveTarget target = new LiveTarget(runs.java(), load);
                LiveTarget twin = new LiveTarget(runs.java(), load)) {
            Scores.header(
                    "After cycles",
                    "Threads",
                    "Class loaders",
                    "Of them the agent's",
                    "Of them for reflection",
                    "Metaspace, MB",
                    "Time against the twin",
                    "Longest pause, ms");
            row(0, target, speed(target, twin));
            for (int cycle = 1; cycle <= cycles; cycle++) {
                target.tell("work");
                String file = target.directory.resolve(cycle + ".tenure").toString();
                Runs.output(List.of(LiveTarget.TENURE, "record", target.pid(), "--duration", "200ms", "-o", file));
                if (cycle == 1 || cycle == cycles) {
                    row(cycle, target, cycle == cycles ? speed(target, twin) : "");
                }
            }
        }
        return 0;
    }

    private static void row(int cycle, LiveTarget target, String speed) throws IOException, InterruptedException {
        String[] levels = ask(target, "levels");
        String loaders = Runs.output(List.of(LiveTarget.TENURE, "jcmd", target.pid(), "VM.classloader_stats"));
        Scores.row(
                cycle,
                levels[1],
                loaders.replaceFirst("(?s).*Total = (\\d+).*", "$1"),
                loaders.lines().filter(line -> line.endsWith("$AgentLoader")).count(),
                loaders.lines()
                        .filter(line -> line.endsWith(".DelegatingClassLoader"))
                        .count(),
                String.format(Locale.ROOT, "%.1f", Long.parseLong(levels[2]) / 1048576.0),
                speed,
                Math.round(target.longestPauseMillis()));
    }

    private static String speed(LiveTarget target, LiveTarget twin) throws IOException {
        List<Double> ratios = new ArrayList<>();
        for (int slice = 0; slice < WARM_UP_SLICES + SLICES; slice++) {
            ratios.add(Double.parseDouble(ask(target, "time")[1]) / Double.parseDouble(ask(twin, "time")[1]));
        }
        return Scores.change(Scores.quantile(ratios.subList(WARM_UP_SLICES, ratios.size()), 0.5));
    }

    private static String[] ask(LiveTarget jvm, String order) throws IOException {
        jvm.tell(order);
        return jvm.awaitLine("= ").split(" ", -1);
    }
}
