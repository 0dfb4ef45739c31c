package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.simulator.PromotionRule;

/** How the bytes that were allocated in eden fared in the first collection that they met. */
public record FirstCollection(long died, long survived) {
    public static FirstCollection of(RecordedRun run) {
        SampleTable samples = run.recording().samples();
        Fates fates = new Fates(run);
        double died = 0;
        double survived = 0;
        for (int sample = 0; sample < samples.count(); sample++) {
            PromotionRule rule = fates.rule(sample);
            boolean inEden =
                    !samples.isEliminated(sample) && rule != PromotionRule.HUMONGOUS && rule != PromotionRule.TOO_LARGE;
            if (inEden && samples.bornAfter(sample) < run.history().count()) {
                double alive = run.lifetimes().chanceAliveAt(sample, samples.bornAfter(sample) + 1);
                survived += alive * samples.weight(sample);
                died += (1 - alive) * samples.weight(sample);
            }
        }
        return new FirstCollection(Math.round(died), Math.round(survived));
    }
}
