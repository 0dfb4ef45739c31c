package dev.tenure.inspector.launch;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/** Starts a user's command with the environment and the descriptors that it would have had without Tenure. */
public final class UserProgram {
    /** How a program ended. It counts as out of memory if it printed an {@code OutOfMemoryError}. */
    public record Exit(int code, boolean outOfMemory) {}

    private UserProgram() {}

    /** Starts it on this process's own input, output and error. */
    public static Process start(List<String> command, Consumer<String> warnings) {
        return start(command, /* piped= */ false, warnings);
    }

    /** Runs it to its end, and passes on each line of its output and errors. It is stopped if this JVM ends first. */
    public static Exit run(List<String> command, Consumer<String> lines, Consumer<String> warnings)
            throws IOException, InterruptedException {
        Process process = start(command, /* piped= */ true, warnings);
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        boolean outOfMemory = false;
        try (BufferedReader printed =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            for (String line = printed.readLine(); line != null; line = printed.readLine()) {
                lines.accept(line);
                outOfMemory |= line.contains("java.lang.OutOfMemoryError");
            }
        }
        return new Exit(process.waitFor(), outOfMemory);
    }

    private static Process start(List<String> command, boolean piped, Consumer<String> warnings) {
        Inheritance inheritance = Inheritance.fromLauncher().orElse(null);
        try {
            if (inheritance != null && !inheritance.fitsProcessBuilder()) {
                try {
                    return SpawnedProcess.start(command, inheritance, piped);
                } catch (LinkageError e) {
                    warnings.accept("cannot load its native library, so the program gets only descriptors 0 to 2."
                            + " Name a directory that allows execution, with TENURE_OPTS=-Djava.io.tmpdir=DIR.");
                }
            }
            ProcessBuilder program = new ProcessBuilder(command).inheritIO();
            if (inheritance != null) {
                inheritance.replace(program.environment());
            }
            if (piped) {
                program.redirectOutput(ProcessBuilder.Redirect.PIPE).redirectErrorStream(true);
            }
            return program.start();
        } catch (IOException e) {
            throw new LaunchFailure("cannot run " + command.get(0) + ". Check the path, or put a JDK on PATH.", e);
        }
    }
}
