package dev.tenure.analysis.predict;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.flags.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run without the agent, as its GC log tells it. It has the keys of a Totals, and null for what the log lacks. */
public record RealRun(
        long youngCollections,
        long fullCollections,
        long concurrentCycles,
        @Nullable Long promotedBytes,
        @Nullable Long directToOldBytes,
        double pauseMillis,
        boolean outOfMemory,
        int exitCode,
        @Nullable String javaVersion) {

    /** Runs the program to its end, with these JVM options in place of its own memory flags. */
    @FunctionalInterface
    public interface Program {
        Outcome run(List<String> options) throws IOException, InterruptedException;
    }

    /** What a run tells that its GC log does not. */
    public record Outcome(int exitCode, boolean outOfMemory) {}

    /** Runs the program under the settings, with a GC log. */
    public static RealRun of(Program program, Settings settings, Settings recorded)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile("tenure-verify", ".log");
        log.toFile().deleteOnExit();
        Outcome outcome = program.run(options(settings, recorded, log));
        int exitCode = outcome.exitCode();
        boolean outOfMemory = outcome.outOfMemory();
        if (Files.size(log) == 0 || (exitCode != 0 && !outOfMemory && !GcLog.beginsAsLog(log))) {
            throw new AnalysisException(
                    "the real run did not start (exit code " + exitCode + "). Its reason is above; fix the command.");
        }
        GcSummary gc = GcLog.read(List.of(log));
        return new RealRun(
                gc.youngCollections(),
                gc.fullCollections(),
                gc.concurrentCycles(),
                gc.promotedBytes(),
                gc.directToOldBytes(),
                gc.pauses() == null ? 0 : gc.pauses().totalMillis(),
                outOfMemory,
                exitCode,
                gc.jvm().version());
    }

    private static List<String> options(Settings settings, Settings recorded, Path log) {
        List<String> options = new ArrayList<>();
        // A container's limits, as far as the JVM's ergonomics go.
        if (!settings.machine().equals(recorded.machine())) {
            options.add("-XX:MaxRAM=" + settings.machine().memoryBytes());
            options.add("-XX:ActiveProcessorCount=" + settings.machine().cpus());
            options.add(settings.collector().flag());
        }
        options.addAll(settings.flags().words());
        options.addAll(
                settings.jdk() == 8
                        ? List.of("-Xloggc:" + log, "-XX:+PrintGCDetails", "-XX:+PrintTenuringDistribution")
                        : List.of("-Xlog:gc*,gc+heap=trace,gc+age=trace:file=\"" + log + "\"::filecount=0"));
        return options;
    }
}
