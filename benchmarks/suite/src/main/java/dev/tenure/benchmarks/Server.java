package dev.tenure.benchmarks;

import dev.tenure.benchmarks.load.Client;
import dev.tenure.benchmarks.load.Load;
import dev.tenure.benchmarks.load.LoadResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** A real server in a JVM of its own, and the client in this JVM that loads it. */
final class Server implements AutoCloseable {
    private static final String GC_LOG = "gc.log";
    private static final String OUTPUT = "output.log";
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    /** Interpreted code cannot keep up with the full rate, so each step of the warm-up takes a greater share of it. */
    private static final List<Double> WARM_UP_STEPS = List.of(0.2, 0.5, 1.0, 1.0, 1.0);

    private final Deployment deployment;
    private final LiveTarget jvm;

    /** Keeps the server from outliving a benchmark that is stopped with a signal. */
    private final Thread shutdownHook = new Thread(this::stop);

    private @Nullable Client client;

    private Server(Deployment deployment, LiveTarget jvm) {
        this.deployment = deployment;
        this.jvm = jvm;
    }

    /** Returns when the server is ready for load. It runs in a new directory, which keeps its logs afterwards. */
    static Server start(ServerKind kind, String java, List<String> jvmOptions)
            throws IOException, InterruptedException {
        Path directory = LiveTarget.newDirectory(kind.toString());
        Deployment deployment = kind.deploy(java, directory);
        List<String> arguments = new ArrayList<>(List.of(GcLogTotals.option(Path.of(GC_LOG))));
        arguments.addAll(jvmOptions);
        arguments.addAll(deployment.arguments());
        Server server =
                new Server(deployment, LiveTarget.printingTo(directory.resolve(OUTPUT), java, arguments, directory));
        Runtime.getRuntime().addShutdownHook(server.shutdownHook);
        try {
            server.client = deployment.connect(server.awaitPort());
        } finally {
            if (server.client == null) {
                server.close();
            }
        }
        return server;
    }

    private int awaitPort() throws IOException, InterruptedException {
        Path output = jvm.directory.resolve(OUTPUT);
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (jvm.isAlive() && Instant.now().isBefore(deadline)) {
            Matcher ready = deployment.readyPattern().matcher(Files.readString(output));
            if (ready.find()) {
                return Integer.parseInt(ready.group(1));
            }
            Thread.sleep(200);
        }
        throw new IOException("the server did not start; see " + output);
    }

    /** Its pid, directory, safepoints and memory. */
    LiveTarget jvm() {
        return jvm;
    }

    /** The log is in the form that {@link GcLogTotals} reads. */
    Path gcLog() {
        return jvm.directory.resolve(GC_LOG);
    }

    void warmUp(Duration duration) throws InterruptedException {
        for (double share : WARM_UP_STEPS) {
            Load.start(client(), share, duration.dividedBy(WARM_UP_STEPS.size()))
                    .await();
        }
    }

    LoadResult load(Duration duration) throws InterruptedException {
        return startLoad(duration).await();
    }

    /** Loads the server in the background, until the load is stopped or the limit has passed. */
    Load startLoad(Duration limit) {
        return Load.start(client(), 1, limit);
    }

    private Client client() {
        return Objects.requireNonNull(client);
    }

    @Override
    public void close() {
        try {
            if (client != null) {
                client.close();
            }
        } finally {
            stop();
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        }
    }

    private void stop() {
        jvm.close();
        try {
            deployment.deleteData();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
