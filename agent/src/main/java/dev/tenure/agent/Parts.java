package dev.tenure.agent;

import dev.tenure.agent.calls.TimedStack;
import dev.tenure.agent.metrics.Metrics;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.agent.sampling.Symbols;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Continuation;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.recording.event.Usage;
import dev.tenure.recording.event.Watch;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the writer thread puts events: one stream or the files of a rotation, and the metrics if there are any. */
final class Parts implements Closeable {
    /** How often a full file waits for the report of a collection that has happened. */
    private static final int MOST_DEFERRALS = 3;

    private final int depth;
    private final @Nullable RotatingFiles rotation;
    /** What each file must say to be complete in itself. */
    private final List<Event> standing = new ArrayList<>();

    private @Nullable Metrics metrics;
    private RecordingWriter writer;
    private Symbols symbols;
    private @Nullable Start start;
    private long beganMillis;
    private int index;
    private int samples;
    private int lastCollection;
    private int deferrals;

    Parts(OutputStream first, int depth, @Nullable RotatingFiles rotation, @Nullable Metrics metrics)
            throws IOException {
        this.depth = depth;
        this.rotation = rotation;
        this.metrics = metrics;
        writer = new RecordingWriter(first);
        symbols = new Symbols(writer, depth);
    }

    /** Changes who is shown the events. */
    @SuppressWarnings("ReferenceEquality")
    void showTo(@Nullable Metrics watcher) {
        if (watcher != metrics && watcher != null && start != null) {
            watcher.saw(start);
        }
        metrics = watcher;
    }

    void write(Event event) throws IOException {
        if (event instanceof Birth birth) {
            int stack = symbols.write(birth);
            if (metrics != null) {
                metrics.born(samples, birth, stack);
            }
            samples++;
            return;
        }
        if (event instanceof TimedStack call) {
            writer.write(new TimedCall(symbols.stack(call.stack()), call.nanos(), call.weight()));
            return;
        }
        writer.write(event);
        if (metrics != null) {
            metrics.saw(event);
        }
        if (event instanceof Start first && start == null) {
            start = first;
            beganMillis = first.millis();
        } else if (event instanceof Collection collection) {
            lastCollection = Math.max(lastCollection, collection.number());
        } else if (rotation != null
                && (event instanceof Skipped || event instanceof TypeLayout || event instanceof Watch)) {
            standing.add(event);
        }
    }

    void writeAll(List<? extends Event> events) throws IOException {
        for (Event event : events) {
            write(event);
        }
    }

    /** Begins the next file if this one is full. The reading, just written, ends one and begins the other. */
    void rotateIfFull(Usage usage) throws IOException {
        Start first = start;
        if (rotation == null || first == null || !rotation.isFull(usage.millis() - beganMillis)) {
            return;
        }
        if (lastCollection < usage.youngCollections() + usage.fullCollections() && deferrals++ < MOST_DEFERRALS) {
            return;
        }
        writer.write(new End(usage.millis(), /* outOfMemory= */ false, ""));
        writer.close();
        writer = new RecordingWriter(rotation.next());
        symbols = new Symbols(writer, depth);
        deferrals = 0;
        beganMillis = usage.millis();
        write(first.resumedAt(beganMillis));
        writer.write(new Continuation(first.epochMillis(), ++index, samples));
        writer.write(usage);
        for (Event event : standing) {
            writer.write(event);
        }
        writer.flush();
    }

    void flush() throws IOException {
        writer.flush();
    }

    @Override
    public void close() throws IOException {
        if (metrics != null) {
            metrics.close();
        }
        writer.close();
    }
}
