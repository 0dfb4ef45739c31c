package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.history.Flows;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.Tally;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the JFR files of one JVM tell. They may be dumps that overlap, or the chunks in a repository, in any order.
 *
 * @param promotedTypes empty unless asked for, and under G1 or Parallel with JFR's profile setting
 * @param oldObjects empty unless asked for
 * @param allocations empty unless asked for, or if the file has no samples
 */
public record Jfr(
        GcSummary summary,
        List<PromotedTypes.Type> promotedTypes,
        List<OldObjects.Group> oldObjects,
        Optional<Recording> allocations) {
    /** What to read beside the collections. The events that nobody asks for are skipped, which is far quicker. */
    public enum Extra {
        PROMOTED_TYPES,
        OLD_OBJECTS,
        ALLOCATIONS
    }

    public static boolean isJfr(Path file) {
        return JfrFile.isJfr(file);
    }

    /** Shows each collection to the listener on the way. */
    public static Jfr read(List<Path> files, Set<Extra> extras, Consumer<GcEvent> listener) {
        JfrJvm jvm = new JfrJvm();
        JfrCollections collections = new JfrCollections();
        PromotedTypes types = new PromotedTypes();
        OldObjects oldObjects = new OldObjects();
        JfrAllocations allocations = new JfrAllocations();
        JfrFile.Extent extent = JfrFile.read(files, extras.contains(Extra.ALLOCATIONS), events -> {
            jvm.subscribe(events);
            collections.subscribe(events);
            for (Extra extra : extras) {
                switch (extra) {
                    case PROMOTED_TYPES -> types.subscribe(events);
                    case OLD_OBJECTS -> oldObjects.subscribe(events);
                    case ALLOCATIONS -> allocations.subscribe(events);
                }
            }
        });
        String name = files.get(0).toString();
        if (!collections.enabled) {
            throw new AnalysisException(
                    name
                            + " was recorded without JFR's events for collections. Record with settings=profile, or try 'tenure sites' on it.");
        }
        long startNanos = JfrCollections.nanos(extent.start());
        Tally tally = new Tally();
        Flows flows = new Flows(listener.andThen(tally::add).andThen(types::add));
        JfrObservations.of(jvm, collections, startNanos).forEach(flows::add);
        flows.flush();
        GcSummary summary = tally.summary(
                Source.JFR,
                jvm.summary(),
                GcSummary.Extent.of(extent.spanMillis(), extent.lostEnd()),
                /* outOfMemory= */ false);
        return new Jfr(
                summary,
                types.ranked(),
                oldObjects.outliving(summary.floors(), startNanos),
                allocations.isEmpty() ? Optional.empty() : Optional.of(allocations.recording(name, jvm, extent)));
    }

    /** The allocation samples alone, which a file without collections may have too. */
    public static Recording allocations(List<Path> files) {
        JfrJvm jvm = new JfrJvm();
        JfrAllocations allocations = new JfrAllocations();
        JfrFile.Extent extent = JfrFile.read(
                files,
                /* needsStacks= */ true,
                events -> {
                    jvm.subscribe(events);
                    allocations.subscribe(events);
                });
        return allocations.recording(files.get(0).toString(), jvm, extent);
    }
}
