package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.PauseCosts;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.Trace;
import java.util.List;

/**
 * How the recorded pauses compare with the typical costs, for the work that the model finds in them. The factors stand
 * for the machine and for the shape of the program's objects, and carry over to other settings.
 */
record PauseFit(double youngFactor, double fullFactor) {
    /** Sizes follow pauses, and pauses follow sizes, so the fit is repeated. */
    private static final int ROUNDS = 2;

    /** What the agent's reference to a sample adds to the young pauses. */
    private static final double AGENT_MILLIS_PER_SAMPLE = 0.001;

    static PauseFit of(RecordedRun run, Settings recorded, Trace asRecorded) {
        PauseFit fit = new PauseFit(1, 1);
        double young = measured(run, false);
        young -= Math.min(
                young / 2, AGENT_MILLIS_PER_SAMPLE * asRecorded.samples().count());
        double full = measured(run, true);
        long fulls = run.history().totals(0).fullCollections();
        for (int round = 0; round < ROUNDS; round++) {
            List<SimulatedCollection> modelled = Simulator.of(recorded)
                    .withCosts(fit.costs(recorded))
                    .withDetail(Detail.COLLECTIONS)
                    .run(asRecorded)
                    .collections();
            PauseCosts typical = PauseCosts.typical(recorded);
            double typicalYoung = modelled.stream()
                    .filter(pause -> pause.kind() == SimulatedCollection.Kind.YOUNG
                            || pause.kind() == SimulatedCollection.Kind.MIXED)
                    .mapToDouble(pause -> typical.youngMillis(pause.work()))
                    .sum();
            double typicalFull = modelled.stream()
                    .filter(pause -> pause.kind() == SimulatedCollection.Kind.FULL)
                    .mapToDouble(pause -> typical.fullMillis(pause.work()))
                    .average()
                    .orElse(0);
            double youngFactor = young > 0 && typicalYoung > 0 ? young / typicalYoung : Double.NaN;
            double fullFactor = fulls > 0 && typicalFull > 0 ? full / fulls / typicalFull : Double.NaN;
            fit = new PauseFit(either(youngFactor, fullFactor), either(fullFactor, youngFactor));
        }
        return fit;
    }

    PauseCosts costs(Settings settings) {
        return PauseCosts.typical(settings).times(youngFactor, fullFactor);
    }

    private static double either(double first, double second) {
        return !Double.isNaN(first) ? first : !Double.isNaN(second) ? second : 1;
    }

    private static double measured(RecordedRun run, boolean full) {
        return run.recording().collections().stream()
                        .filter(pause -> pause.kind().isNumbered() && (pause.kind() == Collection.Kind.FULL) == full)
                        .mapToLong(Collection::micros)
                        .sum()
                / 1e3;
    }
}
