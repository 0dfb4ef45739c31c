package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding.Kind;
import dev.tenure.analysis.run.SiteIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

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
        if (run.hasLifetimes() && found.stream().noneMatch(Leaks::namesALeak)) {
            FullHeap.culprit(evidence).ifPresent(culprit -> {
                // It takes the place of what was said of that site, and of the heap as a whole.
                found.removeIf(other -> other.kind() == Kind.HEAP
                        && (other.site() == null || key(other).equals(key(culprit))));
                found.add(culprit);
            });
        }
        List<Finding> findings = found.stream()
                .map(finding -> finding.withTimeLeft(TimeLeft.of(evidence, finding, found)))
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

    private static boolean namesALeak(Finding finding) {
        return finding.reason().verdict() == Verdict.LEAK && (finding.kind() != Kind.HEAP || finding.site() != null);
    }

    private static SiteIndex.Key key(Finding finding) {
        return Objects.requireNonNull(finding.site()).key();
    }

    private static Verdict worst(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.reason().verdict())
                .min(Comparator.naturalOrder())
                .orElse(Verdict.NO_LEAK);
    }
}
