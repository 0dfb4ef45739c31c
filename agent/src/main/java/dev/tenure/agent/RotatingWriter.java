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
import dev.tenure.recording.event.Sampling;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.recording.event.Unobserved;
import dev.tenure.recording.event.Usage;
import dev.tenure.recording.event.Watch;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the agent's thread puts events: one stream or the files of a rotation, and the metrics if there are any. */
final class RotatingWriter implements Closeable {
    /** How often a full file waits for the report of a collection that has happened. */
    private static final int MOST_DEFERRALS = 3;

    private final IOException heapFull = new IOException(Failure.HEAP_FULL);
    private final int depth;
    private final @Nullable RotatingFiles rotation;
    private final Recorder recorder;

    /** What each file must say to be complete in itself. */
    private final List<Event> standing = new ArrayList<>();

    private @Nullable Metrics metrics;
    private RecordingWriter writer;
    private Symbols symbols;
    private @Nullable Start start;
    private long beganMillis;
    private int index;
    private int samples;
    private int lastStack;
    private int lastCollection;
    private int deferrals;

    RotatingWriter(OutputStream first, int depth, @Nullable RotatingFiles rotation, Recorder recorder)
            throws IOException {
        this.depth = depth;
        this.rotation = rotation;
        this.recorder = recorder;
        writer = new RecordingWriter(first);
        symbols = new Symbols(writer, depth);
    }

    void write(Event event) throws IOException {
        record(event);
        show(event);
    }

    /** Puts an event in the file. If the heap runs out meanwhile, none of it is there and it can be given again. */
    void record(Event event) throws IOException {
        if (event instanceof Birth birth) {
            lastStack = symbols.write(birth);
            samples++;
        } else if (event instanceof TimedStack call) {
            writer.write(new TimedCall(symbols.stack(call.stack()), call.nanos(), call.weight()));
        } else {
            writer.write(event);
        }
    }

    /** Takes note of the event that was just recorded, and passes it to the metrics. */
    @SuppressWarnings("ReferenceEquality")
    void show(Event event) {
        Metrics watcher = recorder.metrics();
        if (watcher != metrics && watcher != null && start != null) {
            watcher.saw(start);
        }
        metrics = watcher;
        if (watcher != null && event instanceof Birth birth) {
            watcher.born(samples - 1, birth, lastStack);
        } else if (watcher != null && !(event instanceof TimedStack)) {
            watcher.saw(event);
        }
        if (event instanceof Start first && start == null) {
            start = first;
            beganMillis = first.millis();
        } else if (event instanceof Collection collection) {
            lastCollection = Math.max(lastCollection, collection.number());
        } else if (rotation != null
                && (event instanceof Skipped
                        || event instanceof Sampling
                        || event instanceof Unobserved
                        || event instanceof TypeLayout
                        || event instanceof Watch)) {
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
        if (rotation != null) {
            rotation.reconsider(usage.millis() - beganMillis);
        }
        if (rotation == null || first == null || !rotation.isFull(usage.millis() - beganMillis)) {
            return;
        }
        if (lastCollection < usage.youngCollections() + usage.fullCollections() && deferrals++ < MOST_DEFERRALS) {
            return;
        }
        writer.write(new End(usage.millis(), /* outOfMemory= */ false, ""));
        try {
            writer.close();
            begin(rotation, first, usage);
        } catch (OutOfMemoryError e) {
            // Unlike a write, this cannot be taken up again.
            throw heapFull;
        }
    }

    private void begin(RotatingFiles rotation, Start first, Usage usage) throws IOException {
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
