package dev.tenure.analysis.predict;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The predictions of a {@link Sweep}.
 *
 * @param best the point that pauses least among those that fit; null if none fits
 */
public record SweepResult(List<Point> points, @Nullable Point best) {
    /** One value of the swept flag, spelt as the JVM takes it, and what it would do. */
    public record Point(String flag, Prediction prediction) {
        /** Whether the program runs out of memory at the bad end of the range, but not in the prediction itself. */
        public boolean risksOutOfMemory() {
            return prediction.high().outOfMemory() && !prediction.predicted().outOfMemory();
        }

        /** Whether memory is enough all through the range, and the JVM would use the young size as it is given. */
        boolean fits() {
            return !prediction.high().outOfMemory() && !prediction.settings().youngIsCut();
        }
    }

    /** Takes one prediction for each of the sweep's values, in their order. */
    public static SweepResult of(Sweep sweep, List<Prediction> predictions) {
        List<Point> points = IntStream.range(0, predictions.size())
                .mapToObj(i -> new Point(sweep.words().get(i), predictions.get(i)))
                .toList();
        return new SweepResult(
                points,
                points.stream()
                        .filter(Point::fits)
                        .min(Comparator.comparingDouble(
                                point -> point.prediction().predicted().pauseMillis()))
                        .orElse(null));
    }
}
