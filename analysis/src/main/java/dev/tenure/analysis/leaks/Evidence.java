package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.leaks.Trend.Shape;
import dev.tenure.analysis.run.Recording;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Spaces;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a recording can prove anything.
 *
 * @param oldMillis when each old collection ran; under a concurrent collector, each cycle
 * @param proven up to the last of them
 * @param inspected up to the last collection of any kind
 * @param heap in use after each collection
 */
record Evidence(
        RecordedRun run,
        OldCollections old,
        List<Long> oldMillis,
        @Nullable Window proven,
        Window inspected,
        Counter heap) {

    /** A heap that grows by old collections has had its last one beyond this share of the run. */
    static final double RECENT = 0.55;

    static Evidence of(RecordedRun run) {
        Recording recording = run.recording();
        OldCollections old = new OldCollections(run);
        List<Long> millis = recording.start().followsSamples()
                ? IntStream.range(0, old.count()).mapToObj(old::millis).toList()
                : recording.collections().stream()
                        .filter(collection -> collection.kind() == Collection.Kind.CONCURRENT_CYCLE
                                || collection.kind() == Collection.Kind.FULL)
                        .filter(cycle -> !isMinor(cycle, recording))
                        .map(Collection::startMillis)
                        .toList();
        Counter heap = new Counter();
        for (Collection collection : recording.collections()) {
            boolean whole = collection.kind().isNumbered() || collection.kind() == Collection.Kind.CONCURRENT_CYCLE;
            if (whole && run.history().pools().areKnown(collection.after())) {
                heap.add(collection.startMillis(), used(run.history().pools().spaces(collection.after())));
            }
        }
        int last = run.history().count();
        return new Evidence(
                run,
                old,
                millis,
                millis.isEmpty() ? null : Window.until(run, millis.get(millis.size() - 1)),
                Window.until(run, last == 0 ? recording.endMillis() : old.millisOf(last)),
                heap);
    }

    static long used(Spaces heap) {
        return heap.edenUsed() + heap.survivorUsed() + heap.oldUsed();
    }

    /** What these samples stand for. */
    double bytes(int[] samples) {
        return Arrays.stream(samples)
                .mapToDouble(run.recording().samples()::weight)
                .sum();
    }

    /** A recording of version 1 does not name the MXBean, so there the usual causes of ZGC's minor cycles must tell. */
    private static boolean isMinor(Collection cycle, Recording recording) {
        List<String> beans = recording.start().collectorBeans();
        if (cycle.bean() >= 0 && cycle.bean() < beans.size()) {
            return beans.get(cycle.bean()).contains("Minor");
        }
        return beans.stream().anyMatch(bean -> bean.contains("Minor"))
                && cycle.cause().matches("Allocation Rate|High Usage");
    }

    /** Whether an old collection came late enough to speak for the whole recording. */
    boolean isRecent() {
        return proven != null && proven.coverage() >= RECENT;
    }

    boolean ranOut() {
        return run.recording().end() != null && run.recording().end().outOfMemory();
    }

    /** For growth that old collections have proved. */
    Reason reason(Shape shape) {
        if (shape == Shape.LEVELLING && !ranOut()) {
            return Reason.LEVELS_OFF;
        }
        if (!isRecent()) {
            // In a full heap the agent stalls too, and misses the last collections. The error then completes the proof.
            boolean borneOut = shape == Shape.STEADY && ranOut() && proven != null && proven.coverage() >= RECENT / 2;
            return borneOut ? Reason.KEEPS_GROWING : Reason.NOT_COLLECTED_YET;
        }
        return shape == Shape.STEADY || ranOut() ? Reason.KEEPS_GROWING : Reason.TOO_SHORT;
    }
}
