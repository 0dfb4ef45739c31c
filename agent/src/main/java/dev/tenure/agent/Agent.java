package dev.tenure.agent;

import dev.tenure.agent.control.ControlServer;
import dev.tenure.agent.control.Standby;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.recording.OutputFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/** What the stub calls, inside the private class loader. */
public final class Agent {
    private static final long LEAST_METASPACE = 48 << 20;

    private Agent() {}

    /** Records from the JVM's launch to its exit; with nowhere to record to, only waits for the command. */
    public static void launch(String arguments, Instrumentation instrumentation) throws IOException {
        AgentOptions options = AgentOptions.parse(arguments);
        String out = options.out();
        Internals.open(instrumentation);
        if (out == null && options.fleet().metricsPort() == 0) {
            if (!arguments.isEmpty()) {
                throw new AgentException(
                        "no file to record to. Add out=FILE, or give these options to 'tenure record'.");
            }
            Standby.begin(instrumentation, null);
            return;
        }
        requireMetaspace();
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
            Recorder recorder = prepare(instrumentation, transformer, options);
            serveBeside(recorder, instrumentation);
            recorder.start(first, rotation, metrics(options));
            Runtime.getRuntime().addShutdownHook(new AgentThread("exit", recorder::stop));
            recorder.awaitHeader();
        } catch (IOException | RuntimeException | LinkageError e) {
            transformer.uninstall();
            first.close();
            throw e;
        }
    }

    /**
     * Retransforms while the recorder is made, which takes about as long. This thread does neither: the race would
     * vary how many identity hashes it draws, and so those that the application's main thread gets.
     */
    private static Recorder prepare(
            Instrumentation instrumentation, AllocationTransformer transformer, AgentOptions options) {
        Retransformer retransformer = new Retransformer(instrumentation, transformer);
        List<Class<?>> loaded = retransformer.covered();
        FutureTask<Recorder> making = new FutureTask<>(
                () -> new Recorder(instrumentation, transformer, options, /* attached= */ false, Agent::warn));
        FutureTask<Recorder> probing = new FutureTask<>(() -> {
            retransformer.retransform(Retransformer.allocating(loaded));
            Recorder recorder = result(making);
            recorder.chargeLaunch();
            return recorder;
        });
        new AgentThread("start", making).start();
        new AgentThread("start", probing).start();
        return result(probing);
    }

    private static Recorder result(FutureTask<Recorder> preparing) {
        try {
            return preparing.get();
        } catch (ExecutionException | InterruptedException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e.getCause());
        }
    }

    /** Running out of metaspace while the agents start is fatal to the JVM, and later to the application. */
    private static void requireMetaspace() {
        String cap = "";
        for (String argument : VM.getRuntimeArguments()) {
            cap = argument.contains("MaxMetaspaceSize=") && argument.startsWith("-XX:") ? argument : cap;
        }
        long bytes = AgentOptions.size(cap.substring(cap.indexOf('=') + 1));
        if (bytes >= 0 && bytes < LEAST_METASPACE) {
            throw new AgentException(
                    "the agent takes about 12 MB of metaspace, too much of " + cap + ". Raise that to 48m or more.");
        }
    }

    private static void serveBeside(Recorder recorder, Instrumentation instrumentation) {
        try {
            Standby.begin(instrumentation, recorder);
        } catch (AgentException e) {
            // With no writable temporary directory, status and top show less. The recording needs none.
        }
    }

    /** Waits for the command that attached it. */
    public static void attach(String unused, Instrumentation instrumentation) throws IOException {
        Internals.open(instrumentation);
        ControlServer.startAttached(instrumentation);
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
        } catch (IOException | SecurityException e) {
            // There is no other way to tell; the recording says it too, if it can.
        }
    }
}
