package dev.tenure.benchmarks;

import dev.tenure.analysis.explain.Explanation;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The arithmetic and the tables that the benchmarks share. */
public final class Scores {
    private Scores() {}

    /** The error of a promotion figure. Real promotion under 2% of what was allocated counts as 2%. */
    public static double promotionError(double estimate, double real, double allocated) {
        return Math.abs(estimate - real) / Math.max(real, 0.02 * allocated);
    }

    /** The bytes that a recording attributes to sites, as a share of the JVM's own count less the agent's bytes. */
    public static double attributedShare(Explanation explanation) {
        return (double) explanation.sites().total().allocated().bytes()
                / (explanation.coverage().allocatedBytes()
                        - explanation.coverage().agentBytes());
    }

    /** Interpolated between the nearest two values. */
    public static double quantile(List<Double> values, double share) {
        double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
        double rank = share * (sorted.length - 1);
        int below = (int) rank;
        return sorted[below] + (rank - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
    }

    public static <T> double median(List<T> items, ToDoubleFunction<T> value) {
        return quantile(items.stream().map(value::applyAsDouble).toList(), 0.5);
    }

    /** Rounds to one decimal place. */
    public static double tenths(double value) {
        return Math.round(10 * value) / 10.0;
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    /** A ratio as a change: 1.02 is "+2.0%". */
    public static String change(double ratio) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
    }

    public static void header(String... titles) {
        System.out.println();
        row((Object[]) titles);
        System.out.println("|" + "---|".repeat(titles.length));
    }

    public static void row(Object... cells) {
        System.out.println(Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }
}
