package dev.tenure.benchmarks;

import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The benchmarks, one subcommand each. They print Markdown tables. */
@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            RecordingBenchmark.class,
            CallsBenchmark.class,
            LeaksBenchmark.class,
            ResizeBenchmark.class,
            InspectionBenchmark.class,
            CommandsBenchmark.class,
            AttachBenchmark.class,
            ServersBenchmark.class,
            ServeCommand.class,
            CyclesBenchmark.class,
            OverheadBenchmark.class,
            PredictionBenchmark.class,
            TuningBenchmark.class,
            LogBenchmark.class,
            JfrBenchmark.class,
            SizesBenchmark.class,
            LabBenchmark.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                // With this prefix, 30s, 5m and 1h are ISO 8601 durations.
                .registerConverter(Duration.class, text -> Duration.parse("PT" + text))
                .execute(args));
    }
}
