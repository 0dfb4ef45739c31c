package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.AgesAtDeath;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Lifetime;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.Sites;
import dev.tenure.analysis.site.Tally;
import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A line of the application, with all that it put in the old generation: the sites that share a first frame outside
 * the JDK.
 *
 * @param sites the largest first
 * @param lifetime the median, of the objects that got to old
 * @param age the young collections that most of those survived first, under the main rule
 */
public record Line(
        Frame caller,
        List<Site> sites,
        Tally tally,
        @Nullable Lifetime lifetime,
        int age) {

    /** The lines that put anything in old, the largest first. Only samples that pass count. */
    static List<Line> of(RecordedRun run, Sites sites, IntPredicate passes) {
        Map<Frame, List<Site>> byCaller = new LinkedHashMap<>();
        for (Site site : sites.ranked()) {
            if (site.tally().mainRule() != null) {
                byCaller.computeIfAbsent(site.key().caller(), caller -> new ArrayList<>())
                        .add(site);
            }
        }
        Fates fates = new Fates(run);
        List<Line> lines = new ArrayList<>();
        byCaller.forEach((caller, members) -> {
            members.sort(Comparator.comparingLong(site -> -site.tally().toOld().bytes()));
            int[] moved = members.stream()
                    .flatMapToInt(site -> Arrays.stream(run.sites().samples(site.number())))
                    .filter(sample ->
                            fates.rule(sample) != null && !fates.promotedInMixed(sample) && passes.test(sample))
                    .toArray();
            Tally tally = fates.tally(moved);
            int[] ages = Arrays.stream(moved)
                    .filter(sample -> fates.rule(sample) == tally.mainRule())
                    .map(run.recording().samples()::promotionAge)
                    .sorted()
                    .toArray();
            lines.add(new Line(
                    caller,
                    List.copyOf(members),
                    tally,
                    new AgesAtDeath(run, moved).quantile(0.5),
                    ages[ages.length / 2]));
        });
        lines.sort(Comparator.comparingLong(line -> -line.tally().toOld().bytes()));
        return List.copyOf(lines);
    }
}
