package dev.tenure.cli.inspect;

import dev.tenure.cli.Output;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.inspector.status.Rates;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.StatusReader;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Shows a live JVM's spaces, ages, collections, flags and resident memory. It does not pause it.",
        footer = "%nExamples:%n  tenure status 4711%n  tenure status app.jar --watch 1s")
final class StatusCommand implements Runnable {
    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--watch",
            paramLabel = "INTERVAL",
            converter = Interval.class,
            description = "Print a line at this interval until Ctrl-C; with --json, an object a line.")
    private @Nullable Duration interval;

    @Option(names = "--count", paramLabel = "N", converter = Positive.class, description = "End a watch after N lines.")
    private int count = Integer.MAX_VALUE;

    @Option(names = "--agent", description = "Load the agent, for pools after GC, buffers and allocation by thread.")
    private boolean loadAgent;

    @Mixin
    private final AgentUse agent = new AgentUse();

    @Mixin
    private final Output output = new Output();

    @Override
    public void run() {
        Jvm jvm = target.jvm();
        StatusReader reader = StatusReader.of(jvm);
        try (AgentLink link = agent.link(jvm, loadAgent)) {
            if (link != null) {
                reader.include(link::beans);
            }
            if (interval == null) {
                Status status = reader.read();
                output.print(() -> status, text -> StatusText.write(status, text));
            } else {
                watch(jvm, reader, interval);
            }
        }
    }

    private void watch(Jvm jvm, StatusReader reader, Duration period) {
        Status before = null;
        try {
            // checkError notices that the reader of a pipe has gone.
            for (int line = 0; line < count && !System.out.checkError(); line++) {
                if (before != null) {
                    Watchdog.pause(jvm, period);
                }
                Status status = reader.sample();
                WatchLine row = WatchLine.of(status, before == null ? Rates.UNKNOWN : Rates.between(before, status));
                int number = line;
                output.print(() -> row, text -> row.write(number, text));
                before = status;
            }
        } catch (AttachFailure.Exited e) {
            System.err.println("tenure: JVM " + jvm.pid() + " has exited.");
        }
    }
}
