package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.simulator.trace.Samples;

/**
 * In a program with phases, what survives depends on where the collections fall. A recording saw only its own such
 * moments, and a run under other flags meets others.
 */
final class Phases {
    /** The 90th percentile of the difference between two runs, in standard deviations of one. */
    private static final double TWO_RUNS = 1.28 * Math.sqrt(2);

    private Phases() {}

    /**
     * The share by which the survivors of all collections together may differ, had these come at other moments. Only
     * what survives just one can differ: the rest is caught alive wherever they fall.
     */
    static double doubt(RecordedRun run, Traces traces) {
        Samples samples = traces.draw(0).samples();
        int collections = run.history().count();
        double[] caught = new double[collections];
        double survived = 0;
        double sampling = 0;
        for (int i = 0; i < samples.count(); i++) {
            int first = run.recording().samples().bornAfter(traces.sample(i)) + 1;
            long death = samples.deaths()[i];
            if (first < collections
                    && death > run.clock().at(first)
                    && !run.recording().samples().isHumongous(traces.sample(i))) {
                double weight = (double) samples.weights()[i];
                survived += weight;
                if (death <= run.clock().at(first + 1)) {
                    caught[first] += weight;
                    sampling += weight * (weight - (double) samples.sizes()[i]);
                }
            }
        }
        // From one collection to the next, so that a trend does not count. The replicates already hold the sampling
        // error.
        double variance = -sampling;
        for (int first = 2; first < collections; first++) {
            variance += Math.pow(caught[first] - caught[first - 1], 2) / 2;
        }
        return survived == 0 ? 0 : TWO_RUNS * Math.sqrt(Math.max(0, variance)) / survived;
    }
}
