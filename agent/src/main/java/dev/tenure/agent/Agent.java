package dev.tenure.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;

/** What the stub calls, inside the private class loader. */
public final class Agent {
    private Agent() {}

    /** Records from the JVM's launch to its exit. */
    public static void launch(String arguments, Instrumentation instrumentation) throws IOException {
        AgentOptions options = AgentOptions.parse(arguments);
        String out = options.out();
        if (out == null) {
            throw new AgentException("no file to record to. Add =out=FILE after the agent's jar.");
        }
        Internals.open(instrumentation);
        Recorder recorder = new Recorder(instrumentation, options, /* attached= */ false, Agent::warn);
        recorder.start(OutputFile.create(out, options.overwrite()));
        recorder.probeLoadedClasses();
        Runtime.getRuntime().addShutdownHook(new AgentThread("exit", recorder::stop));
    }

    /** Goes around {@code System.err}, which by now may be the application's logger. */
    private static void warn(String problem) {
        try {
            String line = "tenure: " + problem.replaceAll("\\p{Cc}", "?") + System.lineSeparator();
            new FileOutputStream(FileDescriptor.err).write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException | OutOfMemoryError e) {
            // There is no other way to tell; the recording says it too, if it can.
        }
    }
}
