package dev.tenure.lab.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs processes, each in an empty directory and under a time limit. Claims share programs, so a command runs only once.
 * Closing ends what still runs, and removes the directories.
 */
public final class Forks implements AutoCloseable {
    private static final int MOST_OUTPUT = 8 << 20;
    private static final String OUTPUT = "output";

    private final Duration limit;
    private final Path root;
    private final Map<Object, FutureTask<?>> results = new ConcurrentHashMap<>();
    private final List<Process> started = new ArrayList<>();
    private final Thread onExit = new Thread(this::cleanUp);
    private boolean closed;

    public Forks(Duration limit) {
        this.limit = limit;
        try {
            root = Files.createTempDirectory("tenure-lab");
        } catch (IOException e) {
            throw new ExperimentFailure(
                    "Cannot make the directory " + e.getMessage() + ". Set java.io.tmpdir in TENURE_OPTS.", e);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Runs a command to its end, beside some files: their names and texts. */
    Run run(List<String> command, Map<String, String> files) {
        return once(command, () -> {
            Path directory = Files.createTempDirectory(root, "run");
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(directory.resolve(file.getKey()), file.getValue());
            }
            return finish(command, directory, start(command, directory));
        });
    }

    /** Starts a program, looks at it once it says that it is ready, and then lets it end. */
    <T> T watch(List<String> command, Consumer<Run> check, Function<Process, T> look) {
        return attempt(() -> {
            Path directory = Files.createTempDirectory(root, "run");
            Process process = start(command, directory);
            try {
                long deadline = System.nanoTime() + limit.toNanos();
                while (output(directory).lines().noneMatch(line -> line.startsWith("ready: "))) {
                    if (process.waitFor(10, TimeUnit.MILLISECONDS)) {
                        check.accept(finish(command, directory, process));
                        throw new ExperimentFailure(
                                "the program ended before it was ready. Run it by hand to see why.");
                    }
                    if (System.nanoTime() - deadline > 0) {
                        throw timedOut();
                    }
                }
                return look.apply(process);
            } finally {
                // Asked first, as a JVM that is killed leaves its files in /tmp.
                process.getOutputStream().close();
                process.waitFor(1, TimeUnit.SECONDS);
                process.destroyForcibly().waitFor();
            }
        });
    }

    /** Does some work, or waits for the thread that is doing it under the same key. */
    @SuppressWarnings("unchecked")
    <T> T once(Object key, Callable<T> work) {
        FutureTask<T> task = (FutureTask<T>) results.computeIfAbsent(key, unused -> new FutureTask<>(work));
        task.run();
        return attempt(task::get);
    }

    private synchronized Process start(List<String> command, Path directory) throws IOException {
        if (closed) {
            throw new IOException("the lab is closing");
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(OUTPUT).toFile());
        // The printed command is to be the whole truth.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private Run finish(List<String> command, Path directory, Process process) throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            kill(process);
            throw timedOut();
        }
        return new Run(command, directory, process.exitValue(), output(directory));
    }

    private ExperimentFailure timedOut() {
        String time = limit.toMillis() % 1000 == 0 ? limit.toSeconds() + " s" : limit.toMillis() + " ms";
        return new ExperimentFailure("it did not end within " + time + ". Allow more with --timeout.");
    }

    private static String output(Path directory) throws IOException {
        try (InputStream in = Files.newInputStream(directory.resolve(OUTPUT))) {
            return new String(in.readNBytes(MOST_OUTPUT), StandardCharsets.UTF_8);
        }
    }

    private static <T> T attempt(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
            throw cause instanceof RuntimeException own
                    ? own
                    : new ExperimentFailure(cause.getMessage() + ". Check the JDK and the temporary directory.", e);
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    private synchronized void cleanUp() {
        closed = true;
        started.forEach(Forks::kill);
        try (Stream<Path> files = Files.walk(root)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // The results stand, and the system clears its temporary directory.
        }
    }

    @Override
    public void close() {
        cleanUp();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException e) {
            // Ctrl-C came first.
        }
    }
}
