package dev.tenure.analysis.predict;

import dev.tenure.analysis.trace.Traces;
import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The runs that a recording is consistent with. The first few take the samples as they are and give the prediction.
 * The rest are bootstrap replicates, on a machine that is a little faster or slower, and give its range.
 */
final class Ensemble {
    /** The samples that may be in memory at once, over all traces. */
    private static final int SAMPLES_AT_ONCE = 3_000_000;

    /** Pauses vary by this factor from run to run, which matters where a collector sizes itself by them. */
    private static final double COST_DOUBT = 1.3;

    private static final int PANEL = 5;

    /** How far through its chances an unseen death comes at the earliest. These chances are mostly the prior's. */
    private static final double EARLY = 0.02;

    /** One possible run. */
    record Member(int number, boolean central, Trace trace, double costFactor, double nepotism) {
        Simulation run(Simulator simulator) {
            PauseCosts costs = simulator.costs().times(costFactor);
            return simulator
                    .withCosts(costs)
                    .withNepotism(nepotism)
                    .withSeed(number)
                    .run(trace);
        }

        Member with(UnaryOperator<Trace> change) {
            return new Member(number, central, change.apply(trace), costFactor, nepotism);
        }
    }

    private final Traces traces;
    private final int draws;
    private final int replicates;

    Ensemble(Traces traces) {
        this.traces = traces;
        // A long recording averages its own noise.
        int size = traces.count() > 500_000 ? 2 : traces.count() > 50_000 ? 1 : 0;
        draws = 5 - 2 * size;
        replicates = 12 >> size;
    }

    int size() {
        return draws + replicates;
    }

    int draws() {
        return draws;
    }

    Member member(int number) {
        if (number < draws) {
            return new Member(number, true, traces.draw(number), 1, 1);
        }
        double exponent = 2 * (number - draws + 0.5) / replicates - 1;
        // How far a program's objects refer to one another is not recorded: none, the usual share, or twice that.
        return new Member(number, false, traces.resample(number), Math.pow(COST_DOUBT, exponent), number % 3);
    }

    /**
     * The run in which what was not seen to die in old dies early. Replicates draw each death apart, and so never find
     * it, but a site's objects tend to share one fate.
     */
    Member shortLived() {
        return new Member(0, false, traces.withUnseenDeathsAt(EARLY), 1, 1);
    }

    /**
     * A few members to keep in memory: one that is central, one in which nothing dies in old unless it was seen to, then
     * replicates from the slowest machine down.
     */
    List<Member> panel() {
        int count = Math.max(1, Math.min(PANEL, SAMPLES_AT_ONCE / Math.max(1, traces.count()) - 1));
        return IntStream.range(-2, count)
                .parallel()
                .mapToObj(i -> switch (i) {
                    case -2 -> member(0);
                    case -1 -> new Member(0, false, traces.withUnseenDeathsAt(1), 1, 1);
                    default -> member(size() - 1 - i * replicates / count);
                })
                .toList();
    }

    /** Applies some work to the first so many members. Their traces are made as needed, and not kept. */
    <T> List<T> map(int count, Function<Member, T> work) {
        int atOnce = Math.max(1, SAMPLES_AT_ONCE / Math.max(1, traces.count()));
        List<T> results = new ArrayList<>();
        for (int from = 0; from < count; from += atOnce) {
            results.addAll(IntStream.range(from, Math.min(count, from + atOnce))
                    .parallel()
                    .mapToObj(number -> work.apply(member(number)))
                    .toList());
        }
        return results;
    }
}
