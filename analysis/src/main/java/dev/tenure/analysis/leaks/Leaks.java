package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding.Kind;
import dev.tenure.analysis.run.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a recorded JVM leaks.
 *
 * @param findings suspects, then what is unproven, then what only looks like a leak; within each, the worst first
 * @param oldCollections the full collections and concurrent cycles that the verdict rests on
 */
public record Leaks(Verdict verdict, List<Finding> findings, int oldCollections) {
    /** Fewer young collections than this have not even shown what survives. */
    private static final int MIN_COLLECTIONS = 3;

    /** A leaked loader holds its classes' static fields, so a leak in the heap may be only its effect. */
    public static final Comparator<Finding> WORST_FIRST = Comparator.<Finding, Verdict>comparing(
                    finding -> finding.reason().verdict())
            .thenComparing(finding -> finding.kind() != Kind.CLASS_LOADER)
            .thenComparingDouble(finding -> -finding.perMinute().bytes())
            .thenComparingDouble(finding -> -finding.held().bytes());

    public static Leaks of(RecordedRun run) {
        Evidence evidence = Evidence.of(run);
        List<Finding> found = new ArrayList<>(run.hasLifetimes() ? new HeapLeaks(evidence).findings() : List.of());
        found.addAll(new CountedLeaks(evidence)
                .findings(found.stream().allMatch(finding -> finding.reason() == Finding.Reason.GARBAGE)));
        List<Finding> findings = found.stream()
                .map(finding -> finding.withTimeLeft(millisLeft(evidence, finding, found)))
                .sorted(WORST_FIRST)
                .toList();
        boolean sawEnough = evidence.isRecent()
                || (!evidence.ranOut()
                        && run.hasLifetimes()
                        && run.history().count() >= MIN_COLLECTIONS
                        && evidence.inspected().coverage() > 0.5);
        Verdict verdict = worst(findings);
        return new Leaks(
                verdict == Verdict.NO_LEAK && !sawEnough ? Verdict.NOT_ENOUGH_EVIDENCE : verdict,
                findings,
                evidence.oldMillis().size());
    }

    public List<Finding> with(Verdict wanted) {
        return findings.stream()
                .filter(finding -> finding.reason().verdict() == wanted)
                .toList();
    }

    private static Verdict worst(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.reason().verdict())
                .min(Comparator.naturalOrder())
                .orElse(Verdict.NO_LEAK);
    }

    /** All the leaks in the heap fill it together. */
    private static @Nullable Long millisLeft(Evidence evidence, Finding finding, List<Finding> all) {
        Window proven = evidence.proven();
        if (finding.reason().verdict() != Verdict.LEAK || proven == null) {
            return null;
        }
        Recording recording = evidence.run().recording();
        long heap = recording.flag("MaxHeapSize", 0);
        long limit = switch (finding.kind()) {
            case HEAP -> heap;
            case DIRECT_BUFFER ->
                recording.flag("MaxDirectMemorySize", 0) > 0 ? recording.flag("MaxDirectMemorySize", 0) : heap;
            case CLASS_LOADER -> recording.flag("MaxMetaspaceSize", 0);
            case THREAD -> 0;
        };
        double used = finding.held().bytes();
        double perMinute = finding.perMinute().bytes();
        if (finding.kind() == Kind.HEAP) {
            used = Math.max(used, evidence.heap().floorAt(proven.end()));
            perMinute = all.stream()
                    .filter(other -> other.kind() == Kind.HEAP && other.reason().verdict() == Verdict.LEAK)
                    .mapToDouble(other -> other.perMinute().bytes())
                    .sum();
        }
        if (limit == 0 || perMinute <= 0) {
            return null;
        }
        double sinceProof = recording.endMillis() - proven.end();
        boolean over = evidence.ranOut() && (used > limit / 2.0 || !evidence.isRecent());
        return over ? 0 : Math.max(0, Math.round((limit - used) / perMinute * 60_000 - sinceProof));
    }
}
