package dev.tenure.analysis.diagnosis;

import dev.tenure.analysis.diagnosis.Problem.Kind;
import dev.tenure.analysis.history.GarbageCollector;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is going wrong in a history of collections.
 *
 * @param problems the worst first: a heap that is exhausted or filling, and then by the time that each has cost
 * @param lead the worst, if it matters more than what is promoted and why
 * @param fullCollections by cause
 */
public record Diagnosis(List<Problem> problems, @Nullable Problem lead, Map<String, Long> fullCollections) {
    /** A problem leads if it accounts for this share of the time in pauses. */
    private static final double LEADING_SHARE = 0.25;

    /** An account of promotion already says these, or says why. */
    private static final Set<Kind> OF_PROMOTION =
            Set.of(Kind.SURVIVOR_OVERFLOW, Kind.COLLAPSED_THRESHOLD, Kind.FULL_COLLECTIONS, Kind.GC_OVERHEAD);

    /**
     * The JVM that had the collections.
     *
     * @param maxHeapBytes 0 or less if unknown
     * @param spanMillis the time that the history covers; NaN if unknown
     * @param outOfMemory whether it is known to have thrown an OutOfMemoryError
     */
    public record Subject(GarbageCollector collector, long maxHeapBytes, double spanMillis, boolean outOfMemory) {}

    /** A problem, and the time that the application has lost to it. */
    record Harm(Problem problem, double millis) {}

    public static Diagnosis of(Symptoms symptoms, Subject subject) {
        List<Harm> harms = new Findings(symptoms, subject)
                .all().stream()
                        .sorted(Comparator.comparingDouble((Harm harm) -> -harm.millis())
                                .thenComparing(harm -> harm.problem().kind()))
                        .toList();
        Harm worst = harms.isEmpty() ? null : harms.get(0);
        boolean leads = worst != null
                && !OF_PROMOTION.contains(worst.problem().kind())
                && worst.millis() >= LEADING_SHARE * symptoms.pauseMillis;
        return new Diagnosis(
                harms.stream().map(Harm::problem).toList(),
                worst != null && leads ? worst.problem() : null,
                symptoms.fullCollections());
    }
}
