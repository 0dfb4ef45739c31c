package dev.tenure.analysis.predict;

import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Settings;

/**
 * The relative error to expect of a model itself, beyond what the samples leave open. The usual ones make a range hold
 * about 85% of the real values in {@code benchmarks/run prediction}.
 */
record Margins(double young, double promoted, double pause) {
    static final Margins NONE = new Margins(0, 0, 0);

    /** How far the model misses the recorded run. Promotion under 2% of what was allocated counts as 2%. */
    static Margins between(Totals measured, Totals model, long allocated) {
        return new Margins(
                Math.max(0, Math.abs(model.youngCollections() - measured.youngCollections()) - 1)
                        / Math.max(1.0, (double) measured.youngCollections()),
                Math.abs(model.promotedBytes() - measured.promotedBytes())
                        / Math.max(1 + 0.02 * allocated, (double) measured.promotedBytes()),
                0);
    }

    /**
     * The usual margins for some settings, or more if the model has been seen to miss this program by more.
     *
     * @param phases see {@link Phases#doubt}
     */
    Margins forTarget(Settings target, Collector recorded, double phases) {
        boolean same = target.collector() == recorded;
        Margins usual = usual(target, same ? 0.35 : 0.45);
        double relevance = same ? 1 : 0.5;
        return new Margins(
                Math.max(usual.young, same ? Math.min(1, young) : 0),
                Math.max(Math.hypot(usual.promoted, phases), relevance * Math.min(1, promoted)),
                usual.pause);
    }

    private static Margins usual(Settings target, double pause) {
        // Each step of a growing heap starts from the last, so errors add up.
        double growing = target.sizes().initialHeap() < target.sizes().maxHeap() ? 0.09 : 0;
        return switch (target.collector()) {
            case SERIAL -> new Margins(0.02 + growing, 0.1, pause);
            case PARALLEL, CMS -> new Margins(0.04 + growing / 2, 0.18, pause);
            case G1 -> new Margins(0.06 + growing, 0.17, pause);
        };
    }
}
