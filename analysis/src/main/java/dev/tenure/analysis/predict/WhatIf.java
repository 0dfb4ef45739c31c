package dev.tenure.analysis.predict;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.predict.Predictor.Scenario;
import dev.tenure.analysis.site.Fates;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Simulation.Detail;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Settings;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The recorded program under other settings, beside what it does now.
 *
 * @param now the model's account of the recorded settings, which the shifts start from
 * @param removedBytes what the sites that were left out allocated
 * @param allocatedThen by the whole program, with its objects at their new sizes
 */
public record WhatIf(
        Totals measured,
        Prediction now,
        Prediction prediction,
        List<Shift> shifts,
        long removedBytes,
        long allocatedNow,
        long allocatedThen,
        Caveats caveats) {

    /** Predicts, with the sites named in {@code without} left out of the program. */
    public static WhatIf of(Predictor predictor, Settings target, List<String> without) {
        RecordedRun run = predictor.run();
        Removal removal = Removal.of(run, predictor.traces(), without);
        List<Prediction> both = predictor.predictAll(List.of(
                new Scenario(predictor.recorded(), UnaryOperator.identity(), Detail.SITES),
                new Scenario(target, removal, Detail.SITES)));
        return new WhatIf(
                measured(run),
                both.get(0),
                both.get(1),
                Shift.between(run.sites(), both.get(0).promotions(), both.get(1).promotions()),
                removal.bytes(),
                run.clock().length(),
                predictor.allocatedBytes(target),
                Caveats.of(predictor, both.get(1)));
    }

    /** Only the totals, for each of several settings. */
    public static List<Prediction> sweep(Predictor predictor, List<Settings> targets, List<String> without) {
        Removal removal = Removal.of(predictor.run(), predictor.traces(), without);
        return predictor.predictAll(targets.stream()
                .map(target -> new Scenario(target, removal, Detail.TOTALS))
                .toList());
    }

    private static Totals measured(RecordedRun run) {
        Fates fates = new Fates(run);
        long compacted = IntStream.range(0, run.recording().samples().count())
                .filter(sample -> fates.rule(sample) == PromotionRule.FULL_COMPACTION)
                .mapToLong(run.recording().samples()::weight)
                .sum();
        return run.history().totals(compacted);
    }
}
