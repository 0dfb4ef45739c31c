package dev.tenure.agent;

import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.metrics.Metrics;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** What the stub calls, inside the private class loader. */
public final class Agent {
    private Agent() {}

    /** Records from the JVM's launch to its exit. */
    public static void launch(String arguments, Instrumentation instrumentation) throws IOException {
        AgentOptions options = AgentOptions.parse(arguments);
        String out = options.out();
        if (out == null && options.fleet().metricsPort() == 0) {
            throw new AgentException("no file to record to. Add =out=FILE after the agent's jar.");
        }
        Internals.open(instrumentation);
        RotatingFiles rotation =
                out != null && options.fleet().rotates() ? new RotatingFiles(out, options.fleet()) : null;
        OutputStream first = rotation != null
                ? rotation.next()
                : out != null ? OutputFile.create(out, options.overwrite()) : OutputStream.nullOutputStream();
        AllocationTransformer transformer = new AllocationTransformer(instrumentation);
        try {
            // Before the agent loads any more of the JDK: a class that gets its probes as it loads takes a third of
            // the metaspace of one that is retransformed, and metaspace brings the first full collection nearer.
            transformer.install();
            Retransformer retransformer = new Retransformer(instrumentation, transformer);
            retransformer.retransform(retransformer.candidates());
            Recorder recorder = new Recorder(instrumentation, transformer, options, /* attached= */ false, Agent::warn);
            recorder.start(first, rotation, metrics(options));
            Runtime.getRuntime().addShutdownHook(new AgentThread("exit", recorder::stop));
        } catch (IOException | RuntimeException | LinkageError e) {
            transformer.uninstall();
            first.close();
            throw e;
        }
    }

    /** A port that is taken costs the metrics, and not the recording. */
    private static @Nullable Metrics metrics(AgentOptions options) {
        FleetOptions fleet = options.fleet();
        try {
            return fleet.metricsPort() == 0 ? null : new Metrics(fleet.metricsHost(), fleet.metricsPort());
        } catch (IOException e) {
            String problem = "cannot serve metrics on " + fleet.metricsHost() + ":" + fleet.metricsPort() + " ("
                    + e.getMessage() + "). Choose another address.";
            if (options.out() == null) {
                throw new AgentException(problem, e);
            }
            warn(problem + " The recording goes on.");
            return null;
        }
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
