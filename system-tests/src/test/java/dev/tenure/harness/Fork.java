package dev.tenure.harness;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process started by a test. Closing it kills it, with its children. */
public final class Fork implements AutoCloseable {
    /** Far above any test's need: it only keeps a hang from holding up the build. */
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private final List<String> command = new ArrayList<>();
    private final Path out;
    private final Path err;
    private final Process process;

    private Fork(Path directory, Object... words) throws IOException {
        flatten(List.of(words));
        out = Files.createTempFile("fork", ".out");
        err = Files.createTempFile("fork", ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // Each makes the JVM print a line of its own.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
    }

    /** Starts a command. Its words may be strings, paths, numbers or lists of those. */
    public static Fork start(Path directory, Object... words) {
        try {
            return new Fork(directory, words);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command to its end. */
    public static Exit run(Path directory, Object... words) {
        try (Fork fork = start(directory, words)) {
            return fork.exit();
        }
    }

    /** Runs the packaged command line to its end. */
    public static Exit tenure(Path directory, Object... arguments) {
        return run(directory, tenureCommand(), List.of(arguments));
    }

    public static List<String> tenureCommand() {
        return List.of(Jdk.current().java(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "" + Built.CLI);
    }

    private void flatten(List<?> words) {
        for (Object word : words) {
            if (word instanceof List<?> nested) {
                flatten(nested);
            } else {
                command.add(word.toString());
            }
        }
    }

    public Process process() {
        return process;
    }

    public long pid() {
        return process.pid();
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    /** Waits until the process has printed the text on stdout. */
    public Fork awaitOutput(String text) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> !process.isAlive() || out().contains(text));
        if (!out().contains(text)) {
            throw new AssertionError("ended without printing '" + text + "': " + exit());
        }
        return this;
    }

    /** Sends a line to the process's stdin. */
    public void tell(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the process to end. */
    public Exit exit() {
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError(command + " did not end. It printed:\n" + out() + err());
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return new Exit(command, process.exitValue(), out(), err());
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        out.toFile().delete();
        err.toFile().delete();
    }
}
