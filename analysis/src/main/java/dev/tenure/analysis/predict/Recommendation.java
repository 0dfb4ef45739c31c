package dev.tenure.analysis.predict;

import dev.tenure.analysis.AnalysisException;
import java.util.List;
import java.util.Optional;

/**
 * The flags to advise when the user has named no goal.
 *
 * @param keepFlags whether the best flags gain less over the recorded ones than the model can tell
 */
public record Recommendation(Tuning tuning, boolean keepFlags) {
    /** Looks for the least pause in the recorded heap, or else for a heap that is enough. Empty if there is none. */
    public static Optional<Recommendation> find(Predictor predictor) {
        for (Goal goal : List.of(Goal.THROUGHPUT, Goal.MIN_HEAP)) {
            long maxHeap = Tuning.defaultMaxHeap(predictor.recorded(), goal);
            try {
                return Optional.of(
                        of(Tuning.of(predictor, predictor.recorded(), goal, maxHeap, SizeCurves.COLLECTORS)));
            } catch (AnalysisException nothingFits) {
                // The next goal may use a larger heap.
            }
        }
        return Optional.empty();
    }

    static Recommendation of(Tuning tuning) {
        Prediction now = tuning.now();
        return new Recommendation(
                tuning,
                tuning.goal() == Goal.THROUGHPUT
                        && !now.predicted().outOfMemory()
                        && tuning.best().predicted().pauseMillis() >= now.low().pauseMillis());
    }
}
