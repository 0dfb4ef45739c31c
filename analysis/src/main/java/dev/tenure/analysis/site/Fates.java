package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.Tenuring;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Spaces;
import org.jspecify.annotations.Nullable;

/** How each sample got to old, and sums over samples. */
public final class Fates {
    private final RecordedRun run;
    private final SampleTable samples;
    private final CollectionHistory history;
    private final Shapes shapes;
    /** By site, as they are asked for. */
    private final @Nullable OldDeaths[] oldDeaths;

    public Fates(RecordedRun run) {
        this.run = run;
        samples = run.recording().samples();
        history = run.history();
        shapes = new Shapes(run.recording());
        oldDeaths = new OldDeaths[run.sites().count()];
    }

    /** Null if the sample was not seen to get to old. */
    public @Nullable PromotionRule rule(int sample) {
        Promotion.Route route = samples.route(sample);
        if (route == null) {
            return samples.isHumongous(sample) ? PromotionRule.HUMONGOUS : null;
        }
        return switch (route) {
            case DIRECT -> PromotionRule.TOO_LARGE;
            case COMPACTED -> PromotionRule.FULL_COMPACTION;
            case COPIED -> copyRule(samples.promotionAge(sample), samples.promotedAt(sample));
        };
    }

    private PromotionRule copyRule(int age, int collection) {
        int threshold = history.threshold(collection);
        Spaces after = threshold < 0 ? history.after(collection) : null;
        Tenuring.Applied applied = new Tenuring.Applied(
                threshold,
                history.maxThreshold(),
                after == null ? 0 : after.survivorUsed(),
                after == null ? 0 : after.survivorCapacity());
        return switch (applied.rule(age)) {
            case AGE_THRESHOLD -> PromotionRule.AGE_THRESHOLD;
            case DYNAMIC_THRESHOLD -> PromotionRule.DYNAMIC_THRESHOLD;
            case SURVIVOR_OVERFLOW -> PromotionRule.SURVIVOR_OVERFLOW;
        };
    }

    /** Whether one of G1's mixed collections promoted it. Their promotion cannot be measured, so totals leave it out. */
    public boolean promotedInMixed(int sample) {
        return samples.route(sample) == Promotion.Route.COPIED
                && history.is(samples.promotedAt(sample), Collection.Kind.MIXED);
    }

    /**
     * The share of the sample's weight that was live at the last collection. Where old was never collected, nothing
     * tells what died in it, and all that got there counts. Otherwise the guess by its age falls with the time since the
     * last old collection, even for what never dies. So it is raised as far as the site's others were found to live on.
     */
    public double shareLive(int sample) {
        double guess = liveByAge(sample);
        return isUnproven(sample) && samples.aliveAt(sample) > samples.bornAfter(sample)
                ? 1 - (1 - guess) * oldDeaths(run.sites().of(sample)).distrust()
                : guess;
    }

    /** The share of the sample's weight by which {@link #shareLive} may well be off. */
    double doubtLive(int sample) {
        return isUnproven(sample) ? Math.min(shareLive(sample), 1 - liveByAge(sample)) : 0;
    }

    /** Whether the last collection left it open if the sample was alive. */
    public boolean isUnproven(int sample) {
        return samples.deadBy(sample) == SampleTable.NEVER
                && !samples.isEliminated(sample)
                && Math.max(samples.bornAfter(sample), samples.aliveAt(sample)) < history.count();
    }

    public OldDeaths oldDeaths(int site) {
        OldDeaths known = oldDeaths[site];
        if (known == null) {
            known = OldDeaths.of(samples, run.sites().samples(site));
            oldDeaths[site] = known;
        }
        return known;
    }

    private double liveByAge(int sample) {
        if (samples.isEliminated(sample) || samples.bornAfter(sample) >= history.count()) {
            return 0;
        }
        boolean unjudged = !run.sawOldCollection()
                && rule(sample) != null
                && !isLostArray(sample)
                && samples.deadBy(sample) == SampleTable.NEVER;
        return unjudged ? 1 : run.lifetimes().chanceAliveAt(sample, history.count());
    }

    /** Young collections free most humongous arrays, so one that was not followed is not known to be in old. */
    private boolean isLostArray(int sample) {
        return samples.isHumongous(sample) && samples.isUnfollowed(sample);
    }

    public Tally tally(int[] group) {
        TallySum sum = sum();
        for (int sample : group) {
            sum.add(sample);
        }
        return sum.tally();
    }

    TallySum sum() {
        return new TallySum(this, samples, shapes);
    }
}
