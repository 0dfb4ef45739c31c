package dev.tenure.cli.inspect;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.agent.PromotedSites;
import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.status.StatusReader;
import dev.tenure.inspector.threads.BusyThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Shows a live JVM's spaces, ages, rates, pauses and busiest threads, full screen. Press q to leave.",
            "To name a busy thread it takes a thread dump, at most every ten seconds.",
            "Where the agent is present it samples allocations, to show the sites that promote."
        },
        footer = "%nExample:%n  tenure top app.jar")
final class TopCommand implements Callable<Integer> {
    private static final int THREADS = 15;

    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = Interval.class,
            description = "Time between updates (default: 1s).")
    private Duration interval = Duration.ofSeconds(1);

    @Option(
            names = "--agent",
            description = "Load the agent, which samples allocations to show the sites being promoted.")
    private boolean loadAgent;

    @Mixin
    private final AgentUse agent = new AgentUse();

    @Override
    public Integer call() throws IOException {
        Jvm jvm = target.jvm();
        if (!Text.onTerminal()) {
            throw new CommandFailure(
                    "top needs a terminal. Use 'tenure status " + jvm.pid() + " --watch 1s' in a pipe.");
        }
        StatusReader reader = StatusReader.of(jvm);
        BusyThreads threads = new BusyThreads(jvm, reader.connection().orElse(null));
        try (AgentLink link = agent.link(jvm, loadAgent);
                PromotedSites sites = link == null ? null : new PromotedSites(link, agent.allowsFullCollection())) {
            if (link != null) {
                reader.include(link::beans);
            }
            show(new TopView(reader.sample(), sites), jvm, reader, threads);
        }
        return ExitCode.OK;
    }

    private void show(TopView view, Jvm jvm, StatusReader reader, BusyThreads threads) throws IOException {
        try (Screen screen = Screen.open()) {
            try {
                while (screen.show(view::draw, interval)) {
                    update(view, jvm, reader, threads);
                }
            } catch (AttachFailure.Exited e) {
                // Its last moments are what the user most wants to see, so they stay in the terminal.
                view.warn("JVM " + jvm.pid() + " has exited. This was its last state.");
                screen.leave(view::draw);
            }
        }
    }

    private static void update(TopView view, Jvm jvm, StatusReader reader, BusyThreads threads) {
        try {
            jvm.requireRunning();
            view.update(reader.sample(), threads.next(THREADS));
        } catch (AttachFailure.Exited e) {
            throw e;
        } catch (AttachFailure passing) {
            view.warn(String.valueOf(passing.getMessage()));
        }
    }
}
