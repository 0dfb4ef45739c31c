package dev.tenure.benchmarks;

import dev.tenure.benchmarks.load.LoadResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Runs a server under load and prints its pid, so that you can attach to it.")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private Runs runs = new Runs();

    @Parameters(index = "0", paramLabel = "SERVER", description = "One of: ${COMPLETION-CANDIDATES}.")
    private ServerKind kind = ServerKind.SPRING;

    @Parameters(index = "1..*", paramLabel = "JVM_FLAG", description = "The server's JVM flags, after --.")
    private List<String> flags = List.of();

    @Option(names = "--warm-up", paramLabel = "TIME", description = "Load before the pid is printed. Default: 10s.")
    private Duration warmUp = Duration.ofSeconds(10);

    @Option(names = "--duration", paramLabel = "TIME", description = "Load after that, such as 30s or 1h. Default: 5m.")
    private Duration duration = Duration.ofMinutes(5);

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.err.println("starting " + kind);
        try (Server server = Server.start(kind, runs.java(), flags)) {
            LiveTarget jvm = server.jvm();
            System.err.println("warming up; its logs are in " + jvm.directory);
            server.warmUp(warmUp);
            System.out.println("pid " + jvm.pid());
            GcLogTotals before = GcLogTotals.read(server.gcLog());
            Duration cpuBefore = jvm.cpuTime();
            LoadResult load = server.load(duration);
            if (!jvm.isAlive()) {
                System.err.println("the server died under load");
                return 1;
            }
            GcLogTotals after = GcLogTotals.read(server.gcLog());
            Scores.header(
                    "Server",
                    "Requests",
                    "Failed",
                    "Median, ms",
                    "p99, ms",
                    "CPU, of one core",
                    "Young GCs",
                    "Full GCs",
                    "Promoted, MB");
            Scores.row(
                    kind,
                    load.requests(),
                    load.failed(),
                    Scores.tenths(load.medianMillis()),
                    Scores.tenths(load.p99Millis()),
                    Scores.percent((double) jvm.cpuTime().minus(cpuBefore).toNanos() / duration.toNanos()),
                    after.young() - before.young(),
                    after.full() - before.full(),
                    Scores.tenths((double) (after.promotedBytes() - before.promotedBytes()) / (1 << 20)));
            load.firstFailure().ifPresent(failure -> System.err.println("first failure: " + failure));
            return load.failed() == 0 ? 0 : 1;
        }
    }
}
