package dev.tenure.cli.record;

import dev.tenure.recording.CallPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The agent's options, as options of {@code record}. */
final class SamplingOptions {
    @Option(
            names = "--census",
            arity = "0..1",
            fallbackValue = "",
            paramLabel = "SIZE",
            description = "Force a full collection each time SIZE has been allocated (default: four heaps), to see"
                    + " deaths in old. It pauses the application.")
    private @Nullable String census;

    @Option(names = "--rate", paramLabel = "N", description = "Samples a second. By default it starts high and falls.")
    private @Nullable Integer rate;

    @Option(
            names = "--interval",
            paramLabel = "SIZE",
            description = "The least mean bytes between samples, from 64 to 64k (the default).")
    private @Nullable String interval;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "The most frames to keep of a stack. Default: 64, or 1024 with --calls.")
    private @Nullable Integer depth;

    @Option(
            names = "--calls",
            paramLabel = "PATTERN",
            description = "Count and time the calls of package.Class#method; * is any text. May be repeated.")
    private List<String> calls = new ArrayList<>();

    List<String> agentOptions() {
        List<String> options = new ArrayList<>();
        add(options, "census", census);
        add(options, "rate", rate);
        add(options, "interval", interval);
        add(options, "depth", depth);
        calls.forEach(
                pattern -> add(options, "calls", CallPattern.parse(pattern).text()));
        return options;
    }

    private static void add(List<String> options, String name, @Nullable Object value) {
        if (value != null) {
            options.add(name + "=" + value);
        }
    }
}
