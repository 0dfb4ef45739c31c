package dev.tenure.agent;

import dev.tenure.agent.control.ControlServer;
import dev.tenure.agent.control.Standby;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.agent.instrument.Retransformer;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.protocol.Sizes;
import dev.tenure.recording.OutputFile;
import dev.tenure.recording.event.Sampling;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;

/** What the stub calls, inside the private class loader. */
public final class Agent {
    /** Four times what the agent takes with each sampler, in megabytes. */
    private static final int LEAST_METASPACE = 12;

    private static final int LEAST_METASPACE_FOR_PROBES = 48;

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
        if (!TenureNative.claim()) {
            Stderr.warn("this JVM has the agent twice, perhaps once through JAVA_TOOL_OPTIONS. The second is ignored.");
            return;
        }
        try {
            record(options, instrumentation);
        } catch (IOException | RuntimeException | Error e) {
            TenureNative.release();
            throw e;
        }
    }

    private static void record(AgentOptions options, Instrumentation instrumentation) throws IOException {
        boolean wantsProbes = options.sampler() == Sampling.Source.PROBES;
        requireMetaspace(wantsProbes || !options.calls().isEmpty());
        // Before the agent loads any more of the JDK: a class that gets its probes as it loads takes a third of the
        // metaspace of one that is retransformed, and metaspace brings the first full collection nearer.
        AllocationTransformer probes = wantsProbes ? installProbes(instrumentation) : null;
        try {
            Facilities facilities = new Facilities(instrumentation, options, /* attached= */ false);
            try {
                if (probes == null) {
                    facilities.requireSampler();
                }
            } catch (Unavailable e) {
                requireMetaspace(true);
                probes = installProbes(instrumentation);
                Stderr.warn(e.reason() + ", so this recording uses probes in the bytecode, which cost more.");
            }
            start(
                    new Recorder(instrumentation, facilities, probes, options, /* attached= */ false, new Stderr()),
                    options,
                    instrumentation);
        } catch (IOException | RuntimeException | Error e) {
            if (probes != null) {
                probes.uninstall();
            }
            throw e;
        }
    }

    private static AllocationTransformer installProbes(Instrumentation instrumentation) throws IOException {
        Internals.defineProbe();
        AllocationTransformer transformer = new AllocationTransformer(instrumentation);
        transformer.install();
        Retransformer retransformer = new Retransformer(instrumentation, transformer);
        retransformer.retransform(Retransformer.allocating(retransformer.covered()));
        return transformer;
    }

    /** The file is made only now, so that a refusal leaves none, and spares the one that was there. */
    private static void start(Recorder recorder, AgentOptions options, Instrumentation instrumentation)
            throws IOException {
        String out = options.out();
        RotatingFiles rotation =
                out != null && options.fleet().rotates() ? new RotatingFiles(out, options.fleet()) : null;
        OutputStream first = rotation != null
                ? rotation.next()
                : out != null ? OutputFile.create(out, options.overwrite()) : OutputStream.nullOutputStream();
        // Before sampling starts, so that these are not taken for the application's allocations.
        Runtime.getRuntime().addShutdownHook(new AgentThread("exit", new Runnable() {
            @Override
            public void run() {
                recorder.stop();
            }
        }));
        Standby.begin(instrumentation, recorder);
        try {
            FleetOptions fleet = options.fleet();
            recorder.start(
                    first,
                    rotation,
                    fleet.metricsPort() == 0 ? null : new Metrics(fleet.metricsHost(), fleet.metricsPort()));
        } catch (IOException | RuntimeException | Error e) {
            first.close();
            throw e;
        }
    }

    /** Running out of metaspace while the agents start is fatal to the JVM, and later to the application. */
    private static void requireMetaspace(boolean changesClasses) {
        String cap = "";
        for (String argument : JvmDescription.arguments()) {
            cap = argument.contains("MaxMetaspaceSize=") && argument.startsWith("-XX:") ? argument : cap;
        }
        long bytes = Sizes.parse(cap.substring(cap.indexOf('=') + 1));
        int least = changesClasses ? LEAST_METASPACE_FOR_PROBES : LEAST_METASPACE;
        if (bytes >= 0 && bytes < (long) least << 20) {
            throw new AgentException("the agent takes about " + least / 4 + " MB of metaspace, too much of " + cap
                    + ". Raise that to " + least + "m or more.");
        }
    }

    /** Waits for the command that attached it. */
    public static void attach(String unused, Instrumentation instrumentation) throws IOException {
        Internals.open(instrumentation);
        ControlServer.startAttached(instrumentation);
    }
}
