package dev.tenure.analysis.leaks;

import dev.tenure.analysis.diagnosis.Floor;
import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.leaks.Finding.Amount;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.summary.GcSummary;
import java.util.Arrays;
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
        boolean exhausted = summary.diagnosis().problems().stream()
                .anyMatch(problem -> problem.kind() == Problem.Kind.HEAP_EXHAUSTED);
        if (exhausted) {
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
        Counter heap = new Counter();
        floors.forEach(floor -> heap.add(Math.round(floor.atMillis()), floor.bytes()));
        double from = floors.get(0).atMillis();
        double until = floors.get(floors.size() - 1).atMillis();
        double[] cuts = Arrays.stream(Window.SHARES)
                .map(share -> from + share * (until - from))
                .toArray();
        // The last floor has no later one to correct it, so the one before must bear the growth out.
        Trend trend = Trend.of(heap::floorAt, cuts);
        double held = heap.floorAt(until);
        double least = Math.max(Math.max(LEAST_BYTES, LEAST_GROWTH * held), 2 * heap.largestFall());
        boolean grows = trend.growth() >= least
                && Trend.of(heap.settled()::floorAt, cuts).growth() >= least / 2;
        boolean recent = until >= Evidence.RECENT * span;
        if (!grows && held - heap.floorAt(from) < least) {
            return new Leaks(recent ? Verdict.NO_LEAK : Verdict.NOT_ENOUGH_EVIDENCE, List.of(), floors.size());
        }
        Trend.Shape shape = grows ? trend.shape(0) : Trend.Shape.LEVELLING;
        Reason reason = shape == Trend.Shape.STEADY && recent && trend.growth() >= CLEAR_OF_NOISE * noise(floors)
                ? Reason.KEEPS_GROWING
                : shape == Trend.Shape.LEVELLING && recent ? Reason.LEVELS_OFF : Reason.TOO_SHORT;
        double perMillis = trend.growth() / Math.max(1, until - cuts[0]);
        long limit = Objects.requireNonNullElse(summary.jvm().maxHeapBytes(), 0L);
        TimeLeft left = reason == Reason.KEEPS_GROWING && limit > 0
                ? TimeLeft.atPace(
                        limit - held,
                        FullHeap.usableShare(summary.jvm().collector()) * limit - held,
                        60_000 * perMillis,
                        trend.spread(0),
                        span - until,
                        1)
                : null;
        Finding finding = new Finding(
                Finding.Kind.HEAP,
                reason,
                null,
                SUBJECT,
                new Amount(held, 0),
                new Amount(60_000 * perMillis, 0),
                trend.spread(0),
                (int) floors.stream()
                        .filter(floor -> floor.atMillis() > (from + until) / 2)
                        .count(),
                left);
        return of(finding, floors);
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
