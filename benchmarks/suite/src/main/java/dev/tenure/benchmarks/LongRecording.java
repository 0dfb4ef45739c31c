package dev.tenure.benchmarks;

import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.RecordingReader;
import dev.tenure.recording.RecordingWriter;
import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.LoaderCount;
import dev.tenure.recording.event.Name;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Stack;
import dev.tenure.recording.event.Start;
import dev.tenure.recording.event.TimedCall;
import dev.tenure.recording.event.TypeLayout;
import dev.tenure.recording.event.Unfollowed;
import dev.tenure.recording.event.Usage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a recording of any length from a real one. The run is slowed to the agent's floor of samples and repeated, with
 * a full collection between rounds that frees what is left. Each round defines its stacks afresh, as the agent
 * does when its table is full.
 */
final class LongRecording {
    private static final int SAMPLES_PER_SECOND = 400;

    private final List<Event> events = new ArrayList<>();
    private final Recording seed;
    private final int collectionsPerRound;
    private final long millisPerRound;

    private final int stacksPerRound;
    private int round;
    private long nextUsage;

    private LongRecording(Path file) {
        RecordingReader.read(file, events::add);
        seed = Recording.read(file);
        collectionsPerRound = new CollectionHistory(seed).count() + 1;
        millisPerRound = seed.samples().count() * 1_000L / SAMPLES_PER_SECOND;
        stacksPerRound = (int) events.stream().filter(Stack.class::isInstance).count();
    }

    static void write(Path seed, Duration length, Path file) throws IOException {
        try (RecordingWriter out = new RecordingWriter(new BufferedOutputStream(Files.newOutputStream(file)))) {
            new LongRecording(seed).write(length, out);
        }
    }

    private void write(Duration length, RecordingWriter out) throws IOException {
        out.write(seed.start());
        for (; round * millisPerRound < length.toMillis(); round++) {
            if (round > 0) {
                freeTheLastRound(out);
            }
            for (Event event : events) {
                if (event instanceof Usage usage) {
                    do {
                        out.write(usage(usage, Math.min(nextUsage, millis(usage.millis()))));
                        nextUsage += 1_000;
                    } while (nextUsage < millis(usage.millis()));
                } else if (!(event instanceof Start || event instanceof End || (round > 0 && isDefinedOnce(event)))) {
                    out.write(moved(event));
                }
            }
        }
        out.write(new End(millis(0), false, ""));
    }

    private static boolean isDefinedOnce(Event event) {
        return event instanceof Name || event instanceof Frame || event instanceof TypeLayout;
    }

    private void freeTheLastRound(RecordingWriter out) throws IOException {
        int full = number(0);
        Usage last = seed.lastUsage();
        out.write(new Collection(
                Collection.Kind.FULL,
                full,
                "System.gc()",
                millis(0),
                10_000,
                last.pools(),
                seed.firstUsage().pools(),
                -1,
                new long[0],
                round * last.agentBytes(),
                0,
                -1));
        SampleTable samples = seed.samples();
        for (int sample = 0; sample < samples.count(); sample++) {
            if (samples.deadBy(sample) == SampleTable.NEVER
                    && !samples.isEliminated(sample)
                    && !samples.isUnfollowed(sample)) {
                out.write(new Death(
                        sample(sample) - samples.count(), number(samples.aliveAt(sample)) - collectionsPerRound, full));
            }
        }
        out.write(new Inspection(Inspection.Scope.FULL, full, full));
    }

    private Event moved(Event event) {

        int stacks = round * stacksPerRound;
        if (event instanceof Allocation e) {
            return new Allocation(
                    millis(e.millis()),
                    number(e.bornAfter()),
                    e.type(),
                    e.stack() + stacks,
                    e.thread(),
                    e.size(),
                    e.weight(),
                    e.placement(),
                    e.lengthBits());
        } else if (event instanceof Death e) {
            return new Death(sample(e.sample()), number(e.aliveAt()), number(e.deadBy()));
        } else if (event instanceof Promotion e) {
            return new Promotion(sample(e.sample()), number(e.collection()), e.route(), e.age(), number(e.aliveAt()));
        } else if (event instanceof Unfollowed e) {
            return new Unfollowed(sample(e.sample()), number(e.aliveAt()));
        } else if (event instanceof Inspection e) {
            return new Inspection(e.scope(), number(e.collection()), number(e.oldSince()));
        } else if (event instanceof TimedCall e) {
            return new TimedCall(e.stack() + stacks, e.nanos(), e.weight());
        } else if (event instanceof LoaderCount e) {
            return new LoaderCount(millis(e.millis()), e.type(), e.alive(), e.example());
        }
        return event instanceof Collection e ? collection(e) : event;
    }

    private Collection collection(Collection e) {
        return new Collection(
                e.kind(),
                number(e.number()),
                e.cause(),
                millis(e.startMillis()),
                e.micros(),
                e.before(),
                e.after(),
                e.threshold(),
                e.ageTable(),
                e.agentBytes() + round * seed.lastUsage().agentBytes(),
                e.oldRegionBytes(),
                e.bean());
    }

    private Usage usage(Usage e, long millis) {
        Usage last = seed.lastUsage();
        return new Usage(
                millis,
                e.pools(),
                e.buffers(),
                e.loadedClasses(),
                e.unloadedClasses(),
                e.threads(),
                e.daemonThreads(),
                e.youngCollections() + round * last.youngCollections(),
                e.fullCollections() + round * (last.fullCollections() + 1),
                e.allocatedBytes() + round * last.allocatedBytes(),
                e.agentBytes() + round * last.agentBytes(),
                e.droppedSamples(),
                e.residentBytes());
    }

    private long millis(long inSeed) {
        return round * millisPerRound + inSeed * millisPerRound / (seed.endMillis() + 1);
    }

    private int number(int collection) {
        return round * collectionsPerRound + collection;
    }

    private int sample(int sample) {
        return round * seed.samples().count() + sample;
    }
}
