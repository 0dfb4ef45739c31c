package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Usage;
import java.util.List;

/**
 * What a recording could not see.
 *
 * @param allocatedBytes by the JVM's own count, the agent's included
 * @param unattributedBytes of those, what neither the samples nor the agent account for
 * @param muchUnattributed whether that is more than chance and the accuracy of the samples explain
 * @param missingCollections those whose sizes the agent came too late to read
 * @param skipped the classes and methods that have no probes
 * @param failure why the agent gave up early; empty if it did not
 */
public record Coverage(
        long allocatedBytes,
        long agentBytes,
        long unattributedBytes,
        boolean muchUnattributed,
        long droppedSamples,
        int missingCollections,
        List<Skipped> skipped,
        boolean cutShort,
        boolean outOfMemory,
        String failure) {

    /** A twentieth is the accuracy that the samples are held to. */
    private static final double MUCH = 0.05;

    /** What a JVM allocates before any agent can see it, with a margin. */
    private static final long START_UP_BYTES = 16 << 20;

    private static final long LEAST_BYTES = 256 << 10;

    public static Coverage of(RecordedRun run) {
        Recording recording = run.recording();
        Usage last = recording.lastUsage();
        End end = recording.end();
        // Without a last reading, or a JVM that counts, the pools tell.
        long allocated = end != null && last.allocatedBytes() >= 0
                ? last.allocatedBytes()
                : run.clock().withAgent(run.clock().length());
        SampleTable samples = recording.samples();
        Estimate.Sum sum = new Estimate.Sum();
        for (int sample = 0; sample < samples.count(); sample++) {
            sum.add(samples.size(sample), samples.weight(sample), samples.isEliminated(sample) ? 0 : 1);
        }
        Estimate attributed = sum.estimate();
        long unattributed = allocated - last.agentBytes() - attributed.bytes();
        double usual = Math.max(MUCH * allocated, 1.5 * attributed.margin());
        return new Coverage(
                allocated,
                last.agentBytes(),
                Math.max(0, unattributed),
                unattributed > Math.max(usual, (double) (recording.start().attached() ? LEAST_BYTES : START_UP_BYTES)),
                last.droppedSamples(),
                run.history().missing(),
                recording.all(Skipped.class).stream()
                        .filter(skipped -> !skipped.concernsCalls())
                        .toList(),
                end == null
                        || (end.outOfMemory() && endedSoonAfterFull(recording))
                        || !end.failure().isEmpty(),
                end != null && end.outOfMemory(),
                end == null ? "" : end.failure());
    }

    /** A full collection comes just before an OutOfMemoryError. A program may also outlive the thread that got it. */
    private static boolean endedSoonAfterFull(Recording recording) {
        return recording.collections().stream()
                .anyMatch(collection -> collection.kind() == Collection.Kind.FULL
                        && collection.startMillis() + collection.micros() / 1_000 > recording.endMillis() - 2_000);
    }
}
