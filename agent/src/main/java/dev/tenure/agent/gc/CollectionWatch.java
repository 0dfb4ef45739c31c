package dev.tenure.agent.gc;

import com.sun.management.GcInfo;
import dev.tenure.agent.jvm.AgentAllocation;
import dev.tenure.agent.jvm.PoolBeans;
import dev.tenure.agent.jvm.Uptime;
import dev.tenure.recording.event.Collection;
import java.lang.management.MemoryPoolMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the collectors' figures after each pause, and later turns the readings into events. Not thread-safe.
 *
 * <p>It asks for no notifications. The JDK converts each to open types, which costs ten times as much as a reading; and
 * in a full heap each one fails after a collection of its own, which brings the next.
 */
public final class CollectionWatch {
    /** Reached only if the output stalls. Later readings then stand for several collections. */
    private static final int MAX_READINGS = 256;

    private final Collectors collectors;
    private final @Nullable HeapMap heap;
    private final @Nullable MemoryPoolMXBean g1Old;
    private final AgentAllocation agentAllocation;
    private final CollectionEvents events;
    private final Reading[] readings = new Reading[MAX_READINGS];
    private int count;
    private Reading last;

    /** The recording's collections are counted from this moment. */
    public CollectionWatch(
            Collectors collectors, PoolBeans pools, @Nullable HeapMap heap, AgentAllocation agentAllocation) {
        this.collectors = collectors;
        this.heap = heap;
        this.agentAllocation = agentAllocation;
        g1Old = pools.named("G1 Old");
        preloadWhatReadingNeeds(collectors);
        last = steadyReading(null);
        collectors.beginAt(last.tallies());
        events = new CollectionEvents(collectors, pools, last);
    }

    /** An application's thread may take the first reading that has a collection in it, and must load no class. */
    private static void preloadWhatReadingNeeds(Collectors collectors) {
        try {
            for (String name : List.of(
                    "com.sun.management.GcInfo",
                    "com.sun.management.internal.GcInfoCompositeData",
                    "java.lang.management.MemoryUsage")) {
                Class.forName(name);
            }
        } catch (ClassNotFoundException e) {
            throw new NoClassDefFoundError(e.getMessage());
        }
        for (Collector collector : collectors.all) {
            if (collector.bean() != null) {
                GcInfo unused = collector.bean().getLastGcInfo();
            }
        }
    }

    /**
     * Takes a reading if a collector has run since the last. An application's thread may call this, so it changes
     * nothing until its last step: running out of stack or heap leaves all as it was.
     */
    public void read() {
        boolean ran = false;
        for (int i = 0; i < collectors.all.length; i++) {
            ran |= collectors.all[i].count() != last.tallies()[i].count();
        }
        if (ran && count < MAX_READINGS) {
            Reading reading = steadyReading(last);
            last = reading;
            readings[count++] = reading;
        }
    }

    private Reading steadyReading(@Nullable Reading before) {
        while (true) {
            long pauses = collectors.pauses();
            Collector.Tally[] tallies = new Collector.Tally[collectors.all.length];
            for (int i = 0; i < tallies.length; i++) {
                Collector collector = collectors.all[i];
                boolean same = before != null && before.tallies()[i].count() == collector.count();
                tallies[i] = before != null && same ? before.tallies()[i] : collector.read();
            }
            Reading reading = new Reading(
                    Uptime.millis(),
                    tallies,
                    collectors.counters.cause(),
                    collectors.counters.threshold(),
                    collectors.counters.ageTable(),
                    heap == null ? -1 : heap.oldRegionBytes(),
                    g1Old == null ? -1 : g1Old.getCollectionUsage().getUsed(),
                    agentAllocation.total());
            if (pauses == collectors.pauses()) {
                return reading;
            }
        }
    }

    /** The collections that were read since the last call, in the order that they ran. */
    public List<Collection> drain() {
        List<Collection> collections = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            events.addTo(collections, readings[i]);
        }
        Arrays.fill(readings, 0, count, null);
        count = 0;
        return collections;
    }
}
