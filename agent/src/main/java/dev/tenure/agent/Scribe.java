package dev.tenure.agent;

import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.CollectionListener;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.agent.jvm.UsageMeter;
import dev.tenure.agent.sampling.Birth;
import dev.tenure.agent.sampling.Sampler;
import dev.tenure.recording.event.Census;
import dev.tenure.recording.event.Event;
import dev.tenure.recording.event.Inspection;
import dev.tenure.recording.event.Usage;
import java.io.IOException;
import java.util.List;

/** The writer thread's rounds: it empties the outbox, takes the readings that are due, and flushes. */
final class Scribe {
    private static final long FLUSH_MILLIS = 500;
    private static final long USAGE_MILLIS = 1_000;

    private final Outbox outbox;
    private final Sampler sampler;
    private final Companions companions;
    private final CensusTaker census;
    private final CollectionListener listener;
    private final UsageMeter meter;
    private final AgentAllocation agentAllocation;

    // Fields, so that a round that ran out of memory can be taken up again.
    private List<Event> batch = List.of();
    private int next;
    private long allocationMark;

    Scribe(
            Outbox outbox,
            Sampler sampler,
            Companions companions,
            CensusTaker census,
            CollectionListener listener,
            UsageMeter meter,
            AgentAllocation agentAllocation) {
        this.outbox = outbox;
        this.sampler = sampler;
        this.companions = companions;
        this.census = census;
        this.listener = listener;
        this.meter = meter;
        this.agentAllocation = agentAllocation;
    }

    /** Writes until the outbox is closed and empty, then the last readings. */
    void writeAll(Parts writer) throws IOException {
        long flushed = Uptime.millis();
        long measured = flushed;
        do {
            boolean afterFullCollection = writeBatch(writer);
            writer.writeAll(companions.due(Uptime.millis(), /* last= */ false));
            allocationMark = agentAllocation.addSince(allocationMark);
            Census taken = census.takeIfDue();
            if (taken != null) {
                writer.write(taken);
            }
            long now = Uptime.millis();
            if (now - measured >= USAGE_MILLIS || companions.wantsReading(now - measured)) {
                listener.poll();
                writer.rotateIfFull(writeReading(writer));
                measured = now;
            }
            // A JVM may be set to exit as soon as its heap is full, and these collections are the evidence.
            if (now - flushed >= FLUSH_MILLIS || afterFullCollection) {
                writer.flush();
                flushed = now;
            }
        } while (takeBatch());
        writer.flush();
        writer.writeAll(companions.due(Uptime.millis(), /* last= */ true));
        // Only now, as the work above may itself have filled eden.
        listener.stop();
        while (takeBatch()) {
            writeBatch(writer);
        }
        writeReading(writer);
    }

    private boolean takeBatch() {
        List<Event> taken = outbox.take(FLUSH_MILLIS / 2);
        if (taken != null) {
            batch = taken;
        }
        return taken != null;
    }

    /** Returns whether it told what a full collection left. */
    private boolean writeBatch(Parts writer) throws IOException {
        boolean full = false;
        while (next < batch.size()) {
            Event event = batch.get(next);
            writer.record(event);
            next++;
            writer.show(event);
            companions.saw(event);
            if (event instanceof Birth birth) {
                sampler.written();
                census.count(birth);
            }
            full |= event instanceof Inspection inspection && inspection.scope() == Inspection.Scope.FULL;
        }
        // Not held while this thread waits: births keep their stacks' classes alive.
        batch = List.of();
        next = 0;
        return full;
    }

    private Usage writeReading(Parts writer) throws IOException {
        Usage usage = meter.read(sampler.dropped());
        writer.writeAll(companions.withReading(usage.millis()));
        writer.write(usage);
        return usage;
    }
}
