package dev.tenure.cli.record;

import dev.tenure.recording.CallPattern;
import dev.tenure.recording.event.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The agent's options, as options of {@code record}. */
final class SamplingOptions {
    @Option(
            names = "--sampler",
            paramLabel = "jvm|probes",
            description =
                    "jvm, the default, is the JVM's own and changes no class. probes also sees what C2 eliminated,"
                            + " and costs far more.")
    private Sampling.@Nullable Source sampler;

    @Option(
            names = "--census",
            arity = "0..1",
            fallbackValue = "",
            paramLabel = "SIZE",
            description =
                    "Have old collected each time SIZE has been allocated (default: four heaps), to see deaths there."
                            + " G1 marks concurrently; Serial and Parallel pause for a full collection.")
    private @Nullable String census;

    @Option(names = "--rate", paramLabel = "N", description = "Samples a second. By default it starts high and falls.")
    private @Nullable Integer rate;

    @Option(
            names = "--interval",
            paramLabel = "SIZE",
            description = "The least mean bytes between samples, from 1 to 64k (the default).")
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
        add(options, "sampler", sampler == null ? null : sampler.name().toLowerCase(Locale.ROOT));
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
