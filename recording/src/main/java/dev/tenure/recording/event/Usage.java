package dev.tenure.recording.event;

import java.util.List;

/**
 * The JVM's counters: at the start, every second, and at the end. Totals are since the recording began.
 *
 * @param youngCollections as the collector's MXBean counts them
 * @param allocatedBytes by all threads, the agent's share included; -1 when the JVM does not say
 * @param droppedSamples samples lost because the agent could not keep up
 * @param residentBytes what the whole process holds in RAM; -1 when unknown
 */
public record Usage(
        long millis,
        List<Pool> pools,
        List<Buffers> buffers,
        long loadedClasses,
        long unloadedClasses,
        int threads,
        int daemonThreads,
        int youngCollections,
        int fullCollections,
        long allocatedBytes,
        long agentBytes,
        long droppedSamples,
        long residentBytes)
        implements Event {

    /** A pool of direct or mapped buffers. */
    public record Buffers(String name, long count, long bytes) {}
}
