package dev.tenure.cli.record;

import dev.tenure.analysis.Units;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Progress;
import dev.tenure.cli.inspect.AgentUse;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.agent.LiveRecording;
import dev.tenure.inspector.agent.LiveRecording.Ending;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.recording.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Records a running JVM to a file, and says on stderr how that goes. */
final class Attachment implements LiveRecording.Listener {
    private static final int INTERRUPTED = 130;

    private final Jvm jvm;
    private final String file;
    private final boolean overwrite;
    private final @Nullable Duration duration;
    private final Progress progress = new Progress("Attaching");
    private OutputStream out = OutputStream.nullOutputStream();
    private long startedNanos;
    private long lastNanos;
    private long bytes;

    Attachment(Jvm jvm, String file, boolean overwrite, @Nullable Duration duration) {
        this.jvm = jvm;
        this.file = file;
        this.overwrite = overwrite;
        this.duration = duration;
    }

    void record(AgentUse agent, List<String> agentOptions) {
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        Signals.onTermination(signal -> {
            // After a second signal the agent is left to detach by itself.
            if (!stop.complete(true)) {
                System.exit(INTERRUPTED);
            }
        });
        Ending ending;
        try (progress;
                AgentLink link = agent.load(jvm)) {
            try {
                ending = LiveRecording.run(
                        link, Launch.joined(agentOptions), agent.allowsFullCollection(), duration, stop, this);
            } finally {
                out.close();
            }
        } catch (IOException e) {
            throw new CommandFailure("cannot write " + file + " (" + e.getMessage() + "). Choose another path.", e);
        }
        String next = "tenure " + Text.command(List.of("explain", file));
        String recorded = Units.millis((lastNanos - startedNanos) / 1e6) + " (" + Units.bytes(bytes) + ")";
        switch (ending) {
            case DETACHED -> say("recorded " + recorded + " and detached. Next: " + next);
            case ENDED_EARLY -> say("the JVM ended the recording after " + recorded + ". Next: " + next);
            case KILLED ->
                throw new CommandFailure("JVM " + jvm.pid() + " died after " + recorded
                        + " of the recording. What was written can be read: " + next);
        }
    }

    /** Only now, so that a failure to attach leaves no file, and spares the one that was there. */
    @Override
    public OutputStream started() {
        out = OutputFile.create(file.replace("%", "%%"), overwrite);
        startedNanos = System.nanoTime();
        if (duration == null) {
            say("recording JVM " + jvm.pid() + ". Press Ctrl-C to stop.");
        }
        return out;
    }

    @Override
    public void received(long total) {
        bytes = total;
        lastNanos = System.nanoTime();
        progress("Recording: " + (lastNanos - startedNanos) / 1_000_000_000 + " s"
                + (duration == null ? "" : " of " + duration.toSeconds()) + ", " + Units.bytes(total));
    }

    @Override
    public void progress(String activity) {
        progress.update(activity);
    }

    @Override
    public void warning(String problem) {
        say(problem);
    }

    private static void say(String line) {
        // Over a line of progress, if there is one.
        System.err.println((Text.onTerminal() ? "\r\u001b[K" : "") + Text.printable("tenure: " + line));
    }
}
