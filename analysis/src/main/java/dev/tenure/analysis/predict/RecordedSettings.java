package dev.tenure.analysis.predict;

import dev.tenure.analysis.run.Recording;
import dev.tenure.recording.event.Start;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rebuilds the command line of a recorded JVM from the flags that its user chose. */
public final class RecordedSettings {
    private RecordedSettings() {}

    /** Empty if the collector has no model. */
    public static Optional<Settings> of(Recording recording) {
        return Arrays.stream(Collector.values())
                .filter(collector ->
                        collector.toString().equals(recording.collector().toString()))
                .findFirst()
                .map(collector -> of(recording, collector));
    }

    private static Settings of(Recording recording, Collector collector) {
        Start start = recording.start();
        Machine machine = new Machine(start.memoryBytes(), start.cpus());
        Settings settings = Settings.of(chosenFlags(start).unlocked(), start.jdk(), machine);
        // Where the JVM chose otherwise than our rules, as under a limit that it alone saw, its choice stands.
        if (settings.collector() != collector) {
            settings = settings.with(Flags.of(collector.flag()));
        }
        long maxHeap = recording.flag("MaxHeapSize", settings.sizes().maxHeap());
        return maxHeap == settings.sizes().maxHeap() ? settings : settings.with(Flags.of("-Xmx" + Flags.size(maxHeap)));
    }

    /** The memory flags that the user gave. */
    public static Flags chosenFlags(Start start) {
        Map<String, String> chosen = new LinkedHashMap<>();
        for (Start.Flag flag : start.flags()) {
            if (flag.chosen()) {
                chosen.put(flag.name(), spelled(flag.value()));
            }
        }
        List<String> words = new ArrayList<>();
        shorthand(chosen, "-Xms", words, "InitialHeapSize", "MinHeapSize");
        shorthand(chosen, "-Xmx", words, "MaxHeapSize");
        shorthand(chosen, "-Xmn", words, "NewSize", "MaxNewSize");
        chosen.forEach((name, value) -> words.add(Flags.word(name, value)));
        return Flags.parse(words);
    }

    /** Moves flags that all have one value to the word that sets them together. */
    private static void shorthand(Map<String, String> chosen, String prefix, List<String> words, String... names) {
        String value = chosen.get(names[0]);
        if (value != null && Arrays.stream(names).allMatch(name -> value.equals(chosen.get(name)))) {
            words.add(prefix + value);
            chosen.keySet().removeAll(List.of(names));
        }
    }

    private static String spelled(String value) {
        return value.matches("\\d{5,18}") ? Flags.size(Long.parseLong(value)) : value;
    }
}
