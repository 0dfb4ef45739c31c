package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.protocol.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A recording of a running JVM, which arrives over the socket and is written on this side. */
public final class LiveRecording {
    /** Told how it goes. */
    public interface Listener {
        /** Sampling has begun; returns where to write. The caller closes that. */
        OutputStream started();

        void received(long bytes);

        void progress(String activity);

        void warning(String problem);
    }

    public enum Ending {
        DETACHED,
        /** The agent ended it unasked, and in good order: its JVM is exiting, or it gave up and warned why. */
        ENDED_EARLY,
        /** The recording lacks its end. */
        KILLED
    }

    /** The agent speaks every second, unless its JVM is in a pause. */
    private static final Duration SILENCE = Duration.ofMinutes(5);

    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(3);

    private LiveRecording() {}

    /**
     * Records until the duration has passed, {@code stop} is completed or the JVM exits.
     *
     * @param options as after {@code -javaagent}
     */
    public static Ending run(
            AgentLink link,
            String options,
            boolean allowFullCollection,
            @Nullable Duration duration,
            CompletableFuture<Boolean> stop,
            Listener listener)
            throws IOException {
        long warmUp = Math.min(LONGEST_WARM_UP.toMillis(), duration == null ? Long.MAX_VALUE : duration.toMillis() / 4);
        OutputStream out = null;
        boolean whole = false;
        try (Exchange exchange = link.start("record", options, allowFullCollection, warmUp)) {
            var unused = stop.thenRun(exchange::stop);
            for (long bytes = 0; ; ) {
                Message message = exchange.next(SILENCE);
                switch (message.kind()) {
                    case DATA -> {
                        if (out == null) {
                            out = listener.started();
                            if (duration != null) {
                                stop.completeOnTimeout(true, duration.toMillis(), TimeUnit.MILLISECONDS);
                            }
                        }
                        out.write(message.body());
                        whole = message.body().length == 0;
                        bytes += message.body().length;
                        listener.received(bytes);
                    }
                    case PROGRESS -> listener.progress(message.text());
                    case WARNING -> listener.warning(message.text());
                    default -> {
                        return stop.isDone() ? Ending.DETACHED : Ending.ENDED_EARLY;
                    }
                }
            }
        } catch (AttachFailure failure) {
            if (whole) {
                return Ending.ENDED_EARLY;
            }
            if (out != null && failure instanceof AttachFailure.Exited) {
                return Ending.KILLED;
            }
            throw failure;
        }
    }
}
