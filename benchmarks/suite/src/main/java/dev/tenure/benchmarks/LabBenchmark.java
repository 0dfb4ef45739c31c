package dev.tenure.benchmarks;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lab", description = "Runs the whole lab again and again, and says which verdicts changed.")
final class LabBenchmark implements Callable<Integer> {
    @Option(names = "--java", paramLabel = "HOME", description = "The JDK to run the experiments on.")
    private Path home = Path.of(System.getProperty("java.home"));

    @Option(names = "--repeat", paramLabel = "N", description = "Default: 10.")
    private int repeat = 10;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, Set<Object>> verdicts = new TreeMap<>();
        List<Double> seconds = new ArrayList<>();
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-jar",
                Runs.ROOT.resolve("cli/target/tenure.jar").toString(),
                "lab",
                "--json",
                "--java",
                home.toString());
        for (int i = 0; i < repeat; i++) {
            long start = System.nanoTime();
            String printed = Runs.output(command);
            seconds.add((System.nanoTime() - start) / 1e9);
            // Progress lines come first.
            for (Map<?, ?> result : maps(
                    JSON.std.mapFrom(printed.substring(printed.indexOf('{'))).get("results"))) {
                note(verdicts, "" + result.get("id"), result);
                maps(result.get("sides"))
                        .forEach(side -> note(verdicts, result.get("id") + ", " + side.get("setting"), side));
            }
        }
        int all = verdicts.size();
        verdicts.values().removeIf(seen -> seen.size() == 1);
        Collections.sort(seconds);
        System.out.printf(
                Locale.ROOT,
                "| Runs | Median | Longest | Verdicts, sides included | Changed |%n|---|---|---|---|---|%n| %d | %.0f s | %.0f s | %d | %d |%n",
                repeat,
                seconds.get(repeat / 2),
                seconds.get(repeat - 1),
                all,
                verdicts.size());
        verdicts.forEach((name, seen) -> System.out.println(name + ": " + seen));
        return verdicts.isEmpty() ? 0 : 1;
    }

    private static void note(Map<String, Set<Object>> verdicts, String name, Map<?, ?> trial) {
        verdicts.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(trial.get("verdict"));
    }

    private static List<Map<?, ?>> maps(@Nullable Object list) {
        return ((List<?>) Objects.requireNonNull(list))
                .stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
    }
}
