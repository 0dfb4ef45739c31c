package dev.tenure.benchmarks;

import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sizes", description = "Compares the sizes that the rules give with real JVMs', under random flags.")
final class SizesBenchmark implements Callable<Integer> {
    @Option(names = "--java", paramLabel = "HOME", description = "A JDK to try, 17 or later; may be repeated.")
    private List<Path> homes = new ArrayList<>();

    @Option(names = "--combinations", paramLabel = "N", description = "How many to try on each JDK. Default: 200.")
    private int combinations = 200;

    @Option(names = "--seed", description = "Default: 1.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> faults = new ArrayList<>();
        System.out.println(
                "| JDK | Combinations | Others that the JVM refused | Exact | Sizes compared |\n|---|---|---|---|---|");
        for (Path home : homes.isEmpty() ? List.of(Path.of(System.getProperty("java.home"))) : homes) {
            String java = home.resolve("bin/java").toString();
            int jdk = Runs.feature(java);
            int refused = 0;
            int exact = 0;
            int compared = 0;
            Iterator<List<String>> draws = FlagCombinations.draw(seed);
            for (int drawn = 0; drawn < combinations + refused; drawn++) {
                List<String> flags = draws.next();
                Map<String, Long> real = measure(java, flags);
                if (real.isEmpty()) {
                    if (++refused > combinations + 10) {
                        throw new IOException(java + " starts with hardly any of the flags.");
                    }
                    continue;
                }
                Map<String, Long> rules = predict(flags, jdk, real);
                compared += rules.size();
                rules.entrySet().removeIf(size -> size.getValue().equals(real.get(size.getKey())));
                exact += rules.isEmpty() ? 1 : 0;
                rules.forEach((name, bytes) -> faults.add("JDK " + jdk + " " + String.join(" ", flags) + ": " + name
                        + " is " + Flags.size(real.getOrDefault(name, 0L)) + ", not " + Flags.size(bytes)));
            }
            System.out.println(
                    "| " + jdk + " | " + combinations + " | " + refused + " | " + exact + " | " + compared + " |");
        }
        faults.forEach(System.out::println);
        return faults.isEmpty() ? 0 : 1;
    }

    /** What the JVM's own management beans say; nothing if it does not start. */
    private static Map<String, Long> measure(String java, List<String> flags) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of(java, "-Xint"));
        command.addAll(flags);
        command.addAll(List.of(
                "-cp", Runs.ROOT.resolve("cli/target/lib/tenure-demo-apps.jar").toString()));
        command.addAll(List.of(
                "dev.tenure.demo.lab.Sizes", "MinHeapSize", "MaxNewSize", "G1HeapRegionSize", "MaxTenuringThreshold"));
        try {
            return Runs.output(command)
                    .lines()
                    .filter(line -> line.matches("[\\w ]+: \\d{1,18}"))
                    .map(line -> line.split(": ", 2))
                    .collect(Collectors.toMap(parts -> parts[0], parts -> Long.valueOf(parts[1])));
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static Map<String, Long> predict(List<String> flags, int jdk, Map<String, Long> real) {
        Machine machine =
                new Machine(real.getOrDefault("ram", 0L), Runtime.getRuntime().availableProcessors());
        Settings settings = Settings.of(Flags.parse(flags), jdk, machine);
        HeapSizes sizes = settings.sizes();
        Map<String, Long> rules = new LinkedHashMap<>();
        rules.put("MinHeapSize", sizes.minHeap());
        rules.put("InitialHeapSize", sizes.initialHeap());
        rules.put("MaxHeapSize", sizes.maxHeap());
        rules.put("old max", sizes.maxOld());
        rules.put("MaxTenuringThreshold", (long) settings.maxTenuringThreshold());
        if (settings.collector() == Collector.G1) {
            rules.put("G1HeapRegionSize", sizes.regionBytes());
            rules.put("MaxNewSize", sizes.maxYoung());
        } else if (real.getOrDefault("collections", 0L) == 0) {
            rules.put("eden", sizes.initialEden());
            rules.put("survivor", sizes.initialSurvivor());
            rules.put("old", sizes.initialOld());
            rules.put("eden max", sizes.maxEden());
        }
        if (settings.collector() == Collector.SERIAL) {
            rules.put("survivor max", sizes.maxSurvivor());
        }
        return rules;
    }
}
