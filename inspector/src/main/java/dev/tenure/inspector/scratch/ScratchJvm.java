package dev.tenure.inspector.scratch;

import dev.tenure.inspector.classpath.JavaHome;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a program of the meter's jar, in an empty directory.
 *
 * <p>Users paste their production flags. Only switches and numbers are passed on: an agent, a log file or a debugger's
 * port would reach outside this JVM, and cannot change what is measured.
 */
public record ScratchJvm(JavaHome home, Path meterJar, List<String> flags) {
    private static final Pattern HARMLESS = Pattern.compile(
            "-XX:[+-](?!PauseAt|ShowMessageBox)\\w+|-XX:\\w+=-?[\\d.]+\\w?|-X(mx|ss)\\w*|--enable-preview");
    private static final int PATIENCE_SECONDS = 120;

    public ScratchJvm {
        for (int i = 0; i < flags.size(); i++) {
            // An option such as --add-opens takes the next word.
            if (!flags.get(i).startsWith("-")
                    && (i == 0 || !flags.get(i - 1).matches("--[a-z-]+|-cp|-classpath|-jar"))) {
                throw new ScratchJvmException(
                        flags.get(i) + " is not a JVM flag. Name one class, and put flags such as -Xmx1g after '--'.");
            }
        }
        flags = List.copyOf(flags);
    }

    public ScratchJvm with(List<String> more) {
        return new ScratchJvm(
                home, meterJar, Stream.concat(flags.stream(), more.stream()).toList());
    }

    public List<String> passedOver() {
        return flags.stream().filter(HARMLESS.asMatchPredicate().negate()).toList();
    }

    /**
     * Runs a program that takes the names of two files, its request and its answer, and returns the answer.
     *
     * @param launch what follows the flags on the command line
     */
    public DataInputStream ask(List<String> launch, byte[] request) {
        List<String> command = new ArrayList<>(List.of(home.launcher().toString()));
        flags.stream().filter(HARMLESS.asMatchPredicate()).forEach(command::add);
        command.addAll(List.of("-XX:-AlwaysPreTouch", "-XX:-UsePerfData"));
        command.addAll(launch);
        command.addAll(List.of("request", "answer"));
        try {
            Path directory = Files.createTempDirectory("tenure");
            try {
                Files.write(directory.resolve("request"), request);
                run(command, directory);
                return new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(directory.resolve("answer"))));
            } finally {
                delete(directory);
            }
        } catch (IOException | InterruptedException e) {
            throw new ScratchJvmException(
                    "Cannot run " + home.launcher() + " in a temporary directory: " + e.getMessage(), e);
        }
    }

    private void run(List<String> command, Path directory) throws IOException, InterruptedException {
        Path log = directory.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw new ScratchJvmException("JDK " + home.feature() + " failed: " + complaint(log)
                        + ". Change the flags, or choose another JDK with --java.");
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static String complaint(Path log) throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .filter(line ->
                        !line.isBlank() && !line.matches("Error: (Could not create|A fatal).*|\\s+at .*|.*warning: .*"))
                .limit(2)
                .map(line -> line.strip().replaceFirst("\\.$", ""))
                .collect(Collectors.joining(". "));
    }

    private static void delete(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(directory);
    }
}
