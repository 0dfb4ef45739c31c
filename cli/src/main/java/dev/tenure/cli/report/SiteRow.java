package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.site.AgesAtDeath;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.Tally;
import dev.tenure.cli.understand.Words;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.PromotionRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site as {@code sites.js} shows it. What the recording cannot tell is null. */
record SiteRow(
        String name,
        String what,
        String type,
        List<String> stack,
        long allocated,
        @Nullable Long promoted,
        @Nullable Long live,
        @Nullable Long eliminated,
        String life,
        double lifeOrder,
        List<RuleBytes> rules,
        @Nullable Survival survival,
        @Nullable SiteLayout layout) {
    static final int MOST_BY_MEASURE = 75;

    private static final int MOST_FRAMES = 32;
    private static final double SHORTEST_MILLIS = 0.1;
    /** Four points to a factor of ten. */
    private static final double STEP = Math.pow(10, 0.25);

    record RuleBytes(PromotionRule rule, long bytes) {}

    /** The share y is alive after x milliseconds. */
    record Survival(List<Float> x, List<Float> y) {}

    /** All sites if they fit, or else those among the largest by any measure, in the order given. */
    static List<SiteRow> of(RecordedRun run, List<Site> sites) {
        Shapes shapes = new Shapes(run.recording());
        boolean allFit = sites.size() <= MOST_BY_MEASURE * Measure.values().length;
        Set<Integer> chosen = new HashSet<>();
        for (Measure measure : Measure.values()) {
            sites.stream()
                    .sorted(Comparator.comparing(Site::tally, measure.order()))
                    .limit(MOST_BY_MEASURE)
                    .forEach(site -> chosen.add(site.number()));
        }
        return sites.stream()
                .filter(site -> allFit || chosen.contains(site.number()))
                .map(site -> of(run, shapes, site))
                .toList();
    }

    private static SiteRow of(RecordedRun run, Shapes shapes, Site site) {
        Tally tally = site.tally();
        return new SiteRow(
                Words.brief(site.key().caller()),
                Words.what(site.key()),
                site.key().type(),
                site.stack().stream().limit(MOST_FRAMES).map(Frame::toString).toList(),
                tally.allocated().bytes(),
                run.recording().start().followsSamples() ? tally.promoted().bytes() : null,
                run.hasLifetimes() ? tally.live().bytes() : null,
                run.recording().seesEliminated() ? tally.eliminated().bytes() : null,
                Words.time(site.median()),
                site.median() == null ? -1 : site.median().millis(),
                tally.byRule().entrySet().stream()
                        .map(rule ->
                                new RuleBytes(rule.getKey(), rule.getValue().bytes()))
                        .toList(),
                site.median() == null ? null : survival(run, site),
                SiteLayout.of(run, shapes, site));
    }

    private static Survival survival(RecordedRun run, Site site) {
        AgesAtDeath ages = new AgesAtDeath(run, run.sites().samples(site.number()));
        Survival curve = new Survival(new ArrayList<>(), new ArrayList<>());
        for (double millis = SHORTEST_MILLIS;
                millis <= Math.max(1, run.recording().durationMillis());
                millis *= STEP) {
            curve.x().add((float) millis);
            curve.y().add(Math.round(1_000 * ages.shareAliveAfter(millis)) / 1_000f);
        }
        return curve;
    }
}
