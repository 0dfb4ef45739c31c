package dev.tenure.benchmarks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.benchmarks.load.Load;
import dev.tenure.benchmarks.load.LoadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "servers", description = "Records each server for 10 s under load, and shows what that cost it.")
final class ServersBenchmark implements Callable<Integer> {
    private static final Duration RECORDED = Duration.ofSeconds(10);
    private static final Duration COMMAND_LIMIT = Duration.ofMinutes(3);

    @Mixin
    private Runs runs = new Runs();

    @Option(names = "--servers", split = ",", description = "Of ${COMPLETION-CANDIDATES}; all by default.")
    private List<ServerKind> servers = List.of(ServerKind.values());

    @Option(names = "--collectors", split = ",", description = "Serial, Parallel, G1, ZGC and Shenandoah by default.")
    private List<String> collectors = List.of("Serial", "Parallel", "G1", "ZGC", "Shenandoah");

    @Option(names = "--warm-up", paramLabel = "TIME", description = "Load before anything is measured. Default: 60s.")
    private Duration warmUp = Duration.ofSeconds(60);

    @Parameters(paramLabel = "JVM_FLAG", description = "Further JVM flags for the servers, after --.")
    private List<String> flags = List.of();

    /** The server's running totals and its memory at one moment. */
    private record Reading(int safepoints, int fullCollections, double residentMegabytes, double metaspaceMegabytes) {
        static Reading of(Server server) throws IOException, InterruptedException {
            LiveTarget jvm = server.jvm();
            return new Reading(
                    jvm.safepoints().size(),
                    GcLogTotals.read(server.gcLog()).full(),
                    jvm.residentMegabytes(),
                    jvm.metaspaceMegabytes());
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The launcher builds its jars and its class archive on first use, which is no part of an attach.
        Runs.output(List.of(LiveTarget.TENURE, "--version"));
        Scores.header(
                "Server",
                "Collector",
                "Command, s",
                "Other pauses before, during",
                "Their total, ms: before, during",
                "Resident growth, MB",
                "Metaspace growth, MB",
                "Attributed",
                "Allocated by the agent",
                "Full GCs before, during",
                "Failed requests before, during",
                "p99, ms: before, during");
        int exitCode = 0;
        for (ServerKind kind : servers) {
            for (String collector : collectors) {
                try (Server server = Server.start(kind, runs.java(), jvmOptions(collector))) {
                    measure(server, kind, collector);
                } catch (IOException e) {
                    // The other rows are still worth having.
                    System.err.println(kind + " under " + collector + ": " + e.getMessage());
                    exitCode = 1;
                }
            }
        }
        return exitCode;
    }

    private List<String> jvmOptions(String collector) {
        // Heap pages that were first touched during the attach would otherwise count as its resident memory.
        List<String> options =
                new ArrayList<>(List.of("-XX:+Use" + collector.replaceFirst("GC$", "") + "GC", "-XX:+AlwaysPreTouch"));
        options.addAll(flags);
        return options;
    }

    private void measure(Server server, ServerKind kind, String collector) throws IOException, InterruptedException {
        LiveTarget jvm = server.jvm();
        server.warmUp(warmUp);
        Reading warm = Reading.of(server);
        LoadResult before = server.load(RECORDED);
        Reading unattached = Reading.of(server);

        Load load = server.startLoad(COMMAND_LIMIT);
        long start = System.nanoTime();
        double seconds;
        LoadResult during;
        try {
            record(jvm);
            seconds = (System.nanoTime() - start) / 1e9;
        } finally {
            during = load.stop();
        }
        Reading detached = Reading.of(server);

        List<Safepoint> pausesBefore = otherPauses(jvm, warm, unattached);
        List<Safepoint> pausesDuring = otherPauses(jvm, unattached, detached);
        Path recording = jvm.directory.resolve("tenure-" + jvm.pid() + ".tenure");
        Explanation explanation = Explanation.of(RecordedRun.read(recording));
        Coverage coverage = explanation.coverage();
        Scores.row(
                kind,
                collector,
                Scores.tenths(seconds),
                pausesBefore.size() + ", " + pausesDuring.size(),
                totalMillis(pausesBefore) + ", " + totalMillis(pausesDuring),
                Scores.tenths(detached.residentMegabytes() - unattached.residentMegabytes()),
                Scores.tenths(detached.metaspaceMegabytes() - unattached.metaspaceMegabytes()),
                Scores.percent(Scores.attributedShare(explanation)),
                Scores.percent((double) coverage.agentBytes() / coverage.allocatedBytes()),
                (unattached.fullCollections() - warm.fullCollections()) + ", "
                        + (detached.fullCollections() - unattached.fullCollections()),
                before.failed() + ", " + during.failed(),
                Scores.tenths(before.p99Millis()) + ", " + Scores.tenths(during.p99Millis()));
        before.firstFailure()
                .or(during::firstFailure)
                .ifPresent(failure -> System.err.println("first failure: " + failure));
    }

    /** Runs the command as a user would. It writes the recording to the server's directory, under the default name. */
    private static void record(LiveTarget jvm) throws IOException, InterruptedException {
        Path output = jvm.directory.resolve("record.log");
        String tenure = Path.of(LiveTarget.TENURE).toAbsolutePath().toString();
        Process recorder = new ProcessBuilder(tenure, "record", jvm.pid(), "--duration", RECORDED.toSeconds() + "s")
                .directory(jvm.directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        if (!recorder.waitFor(COMMAND_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            recorder.destroyForcibly();
            throw new IOException("tenure record did not end; see " + output);
        }
        if (recorder.exitValue() != 0) {
            throw new IOException("tenure record failed; see " + output);
        }
    }

    private static List<Safepoint> otherPauses(LiveTarget jvm, Reading from, Reading to) throws IOException {
        return jvm.safepoints().subList(from.safepoints(), to.safepoints()).stream()
                .filter(safepoint -> !safepoint.isRoutineCollection())
                .toList();
    }

    private static double totalMillis(List<Safepoint> pauses) {
        return Scores.tenths(pauses.stream().mapToDouble(Safepoint::millis).sum());
    }
}
