package dev.tenure.cli.predict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.gclog.LogSummary;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.record.Launch;
import dev.tenure.simulator.flags.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run without the agent, as its GC log tells it. It has the keys of a Totals, and null for what the log lacks. */
record RealRun(
        long youngCollections,
        long fullCollections,
        long concurrentCycles,
        @Nullable Long promotedBytes,
        @Nullable Long directToOldBytes,
        double pauseMillis,
        boolean outOfMemory,
        int exitCode,
        @Nullable String javaVersion) {

    /** Runs the command under the settings. What it prints goes to stderr, so that stdout stays ours. */
    static RealRun of(JavaLine line, Settings settings, Settings recorded) throws IOException, InterruptedException {
        Path log = Files.createTempFile("tenure-verify", ".log");
        log.toFile().deleteOnExit();
        List<String> command = line.command(options(settings, recorded, log));
        Process process = Launch.startPiped(command);
        Thread stopper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        boolean outOfMemory = false;
        try (BufferedReader printed = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            for (String text = printed.readLine(); text != null; text = printed.readLine()) {
                System.err.println(text);
                outOfMemory |= text.contains("java.lang.OutOfMemoryError");
            }
        }
        int exitCode = process.waitFor();
        if (Files.size(log) == 0 || (exitCode != 0 && !outOfMemory && !GcLog.beginsAsLog(log))) {
            throw new CommandFailure(
                    "the real run did not start (exit code " + exitCode + "). Its reason is above; fix the command.");
        }
        LogSummary gc = GcLog.read(List.of(log));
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
