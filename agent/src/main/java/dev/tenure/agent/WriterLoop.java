package dev.tenure.agent;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.OutOfMemoryWatch;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.jvm.UsageMeter;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.agent.sampling.Sampler;
import dev.tenure.agent.sampling.Source;
import dev.tenure.agent.survival.Tracker;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Usage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rounds of the agent's thread: it writes what the tracker has seen, takes the readings that are due, and flushes. */
final class WriterLoop {
    private static final long FLUSH_MILLIS = 500;
    private static final long USAGE_MILLIS = 1_000;

    // A waiting birth holds its stack, which a collection would have to copy. So a round comes sooner when many wait.
    private static final long SHORT_WAIT_MILLIS = 20;
    private static final long LONG_WAIT_MILLIS = 100;
    private static final int MANY_EVENTS = 32;

    private final Tracker tracker;
    private final Sampler sampler;
    private final Source source;
    private final Supplements supplements;
    private final CensusTaker census;
    private final UsageMeter meter;
    private final OutOfMemoryWatch outOfMemory;
    private final AgentAllocation agentAllocation;
    private final Alarm alarm = new Alarm();
    private volatile boolean stopping;

    // Fields, so that a round that ran out of memory can be taken up again.
    private int next;
    private long allocationMark;
    private boolean trackerFailed;
    private boolean flushIsDue;

    WriterLoop(
            Tracker tracker,
            Sampler sampler,
            Source source,
            Supplements supplements,
            CensusTaker census,
            UsageMeter meter,
            OutOfMemoryWatch outOfMemory,
            AgentAllocation agentAllocation) {
        this.tracker = tracker;
        this.sampler = sampler;
        this.source = source;
        this.supplements = supplements;
        this.census = census;
        this.meter = meter;
        this.outOfMemory = outOfMemory;
        this.agentAllocation = agentAllocation;
    }

    /** Makes {@link #writeAll} take a last round and return. It needs no memory. */
    void stop() {
        stopping = true;
        alarm.ring();
    }

    /** Writes until it is stopped, then the last readings. */
    void writeAll(RotatingWriter writer) throws IOException {
        long flushed = Uptime.millis();
        long measured = flushed;
        while (!stopping) {
            int written = writeTracked(writer);
            long now = Uptime.millis();
            outOfMemory.keepFresh();
            writer.writeAll(supplements.due(now, /* last= */ false));
            write(writer, census.takeIfDue());
            if (now - measured >= USAGE_MILLIS || supplements.wantsReading(now - measured)) {
                writer.rotateIfFull(writeReading(writer, /* last= */ false));
                measured = now;
            }
            if (now - flushed >= FLUSH_MILLIS || flushIsDue) {
                writer.flush();
                flushed = now;
                flushIsDue = false;
            }
            alarm.await(written >= MANY_EVENTS || supplements.awaitsReading() ? SHORT_WAIT_MILLIS : LONG_WAIT_MILLIS);
        }
        writeTracked(writer);
        writer.flush();
        writer.writeAll(supplements.due(Uptime.millis(), /* last= */ true));
        // Once more, as the work above may itself have filled eden.
        writeTracked(writer);
        writeReading(writer, /* last= */ true);
    }

    /** Returns how many events there were. */
    private int writeTracked(RotatingWriter writer) throws IOException {
        if (!trackerFailed) {
            trackerFailed = true;
            tracker.update();
            source.followSampler();
            trackerFailed = false;
        }
        List<Event> events = tracker.events();
        boolean collected = false;
        while (next < events.size()) {
            Event event = events.get(next);
            writer.record(event);
            next++;
            writer.show(event);
            supplements.saw(event);
            write(writer, census.saw(event));
            if (event instanceof Birth) {
                sampler.written();
            } else if (event instanceof Collection collection) {
                collected = true;
                // A JVM may be set to exit as soon as its heap is full, and these collections are the evidence.
                flushIsDue |= collection.kind() == Collection.Kind.FULL;
            }
        }
        int written = next;
        // Not held while this thread waits: births keep their stacks' classes alive.
        events.clear();
        next = 0;
        if (collected) {
            alarm.rewind();
        }
        allocationMark = agentAllocation.addSince(allocationMark);
        return written;
    }

    private static void write(RotatingWriter writer, @Nullable Census taken) throws IOException {
        if (taken != null) {
            writer.write(taken);
        }
    }

    private Usage writeReading(RotatingWriter writer, boolean last) throws IOException {
        Usage usage = meter.read(sampler.dropped());
        writer.writeAll(supplements.withReading(usage.millis(), last));
        writer.write(usage);
        return usage;
    }
}
