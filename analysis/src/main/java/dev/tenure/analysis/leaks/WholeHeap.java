package dev.tenure.analysis.leaks;

import dev.tenure.analysis.diagnosis.Floor;
import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.leaks.Finding.Amount;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.summary.GcSummary;
import java.util.List;
import java.util.Objects;

/** Judges the heap as a whole, by what stays after old is collected. That is all that a GC log or a JFR file measures. */
public final class WholeHeap {
    public static final String SUBJECT = "the heap as a whole";

    /** With fewer, a load that merely varies may seem to rise. */
    private static final int LEAST_FLOORS = 6;

    /** Growth by less than this share of what is held is the noise of a load that varies. */
    private static final double LEAST_GROWTH = 0.1;

    /** Growth is proved only if it is this many times the floors' scatter. */
    private static final double CLEAR_OF_NOISE = 5;

    private static final long LEAST_BYTES = 4 << 20;

    private WholeHeap() {}

    public static Leaks judge(GcSummary summary) {
        List<Floor> floors = summary.floors();
        Double span = summary.spanMillis();
        if (has(summary, Problem.Kind.HEAP_EXHAUSTED)) {
            Amount held = new Amount(
                    (double) floors.stream().mapToLong(Floor::bytes).max().orElse(0), 0);
            return of(
                    new Finding(
                            Finding.Kind.HEAP,
                            Reason.FILLED_THE_HEAP,
                            null,
                            SUBJECT,
                            held,
                            new Amount(0, 0),
                            0,
                            0,
                            TimeLeft.NONE),
                    floors);
        }
        if (span == null || floors.size() < LEAST_FLOORS) {
            return new Leaks(Verdict.NOT_ENOUGH_EVIDENCE, List.of(), floors.size());
        }
        double from = floors.get(0).atMillis();
        double until = floors.get(floors.size() - 1).atMillis();
        double held = floors.get(floors.size() - 1).bytes();
        double least = Math.max(LEAST_BYTES, LEAST_GROWTH * held);
        long limit = Objects.requireNonNullElse(summary.jvm().maxHeapBytes(), 0L);
        double usable = FullHeap.usableShare(summary.jvm().collector()) * limit;

        double middle = medianOfThird(floors, 1);
        double late = medianOfThird(floors, 2);
        double earlyRise = middle - medianOfThird(floors, 0);
        // Each median is of a third of the floors, so the more there are, the less their scatter matters.
        double doubt = CLEAR_OF_NOISE * noise(floors) / Math.sqrt(floors.size() / 6.0);
        Trend trend = new Trend(earlyRise, late - middle, (late - middle) / 2);
        boolean steady = trend.shape(0) == Trend.Shape.STEADY
                && floors.get(floors.size() - 1).bytes() > middle
                && trend.growth() >= Math.max(least, doubt);
        boolean grew = late - floors.get(0).bytes() >= least;
        // A heap that levels off at its limit is no cache.
        boolean level = late - middle < least / 2 && !(grew && limit > 0 && late >= usable);
        boolean recent = until >= Evidence.RECENT * span;
        if (level && !grew) {
            return new Leaks(recent ? Verdict.NO_LEAK : Verdict.NOT_ENOUGH_EVIDENCE, List.of(), floors.size());
        }
        Reason reason = !recent
                ? Reason.TOO_SHORT
                : steady || has(summary, Problem.Kind.HEAP_FILLING)
                        ? Reason.KEEPS_GROWING
                        : level ? Reason.LEVELS_OFF : Reason.TOO_SHORT;
        double perMinute = 60_000 * Math.max(0, trend.growth()) / Math.max(1, (until - from) * 2 / 3);
        TimeLeft left = reason == Reason.KEEPS_GROWING && limit > 0 && perMinute > 0
                ? TimeLeft.atPace(limit - held, usable - held, perMinute, trend.spread(0), span - until, 1)
                : null;
        int outlived = (int) floors.stream()
                .filter(floor -> floor.atMillis() > (from + until) / 2)
                .count();
        return of(
                new Finding(
                        Finding.Kind.HEAP,
                        reason,
                        null,
                        SUBJECT,
                        new Amount(held, 0),
                        new Amount(perMinute, 0),
                        trend.spread(0),
                        outlived,
                        left),
                floors);
    }

    private static boolean has(GcSummary summary, Problem.Kind kind) {
        return summary.diagnosis().problems().stream().anyMatch(problem -> problem.kind() == kind);
    }

    /** By time: collections come ever sooner as a heap fills. A third with no floor has the last one before it. */
    private static double medianOfThird(List<Floor> floors, int third) {
        double from = floors.get(0).atMillis();
        double length = (floors.get(floors.size() - 1).atMillis() - from) / 3;
        List<Floor> later = floors.stream()
                .filter(floor -> floor.atMillis() >= from + third * length)
                .toList();
        long[] bytes = later.stream()
                .filter(floor -> third == 2 || floor.atMillis() < from + (third + 1) * length)
                .mapToLong(Floor::bytes)
                .sorted()
                .toArray();
        return bytes.length == 0 ? floors.get(floors.size() - later.size() - 1).bytes() : bytes[bytes.length / 2];
    }

    /** The standard deviation of the floors about their trend, from second differences, in which a steady trend cancels. */
    private static double noise(List<Floor> floors) {
        double squares = 0;
        for (int i = 2; i < floors.size(); i++) {
            double bend = floors.get(i).bytes()
                    - 2.0 * floors.get(i - 1).bytes()
                    + floors.get(i - 2).bytes();
            squares += bend * bend;
        }
        return Math.sqrt(squares / (floors.size() - 2) / 6);
    }

    private static Leaks of(Finding finding, List<Floor> floors) {
        return new Leaks(finding.reason().verdict(), List.of(finding), floors.size());
    }
}
