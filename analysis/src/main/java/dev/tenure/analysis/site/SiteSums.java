package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SiteIndex;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The sites of one or more JVMs, added up. A site's stack and lifetimes are those of a JVM in which it is among the
 * largest. Only one recording is in memory at a time.
 *
 * @param followed whether every recording could see promotion
 * @param hasLifetimes whether every recording could have seen a death
 * @param seesEliminated whether every recording was made with the probes
 * @param hasSizes whether the sizes of the sampled objects are known, and so their headers and padding
 */
public record SiteSums(
        Sites sites,
        int jvms,
        long longestMillis,
        boolean followed,
        boolean hasLifetimes,
        boolean seesEliminated,
        boolean hasSizes) {
    /** Of at least one run. */
    public static SiteSums of(Stream<RecordedRun> runs, Measure order, SampleFilter filter) {
        return runs.map(run -> new SiteSums(
                        Sites.of(run, order, filter),
                        1,
                        run.recording().durationMillis(),
                        run.recording().start().followsSamples(),
                        run.hasLifetimes(),
                        run.recording().seesEliminated(),
                        run.recording().hasSizes()))
                .reduce(SiteSums::plus)
                .orElseThrow();
    }

    private SiteSums plus(SiteSums other) {
        Comparator<Site> order = Comparator.comparing(Site::tally, sites.order().order());
        Map<SiteIndex.Key, Site> byKey = new LinkedHashMap<>();
        Stream.concat(sites.ranked().stream(), other.sites.ranked().stream())
                .forEach(site -> byKey.merge(site.key(), site, (a, b) -> {
                    Site larger = a.tally().samples() / jvms >= b.tally().samples() / other.jvms ? a : b;
                    return new Site(
                            larger.number(),
                            a.key(),
                            larger.stack(),
                            a.tally().plus(b.tally()),
                            larger.median(),
                            larger.long90());
                }));
        List<Site> ranked = byKey.values().stream().sorted(order).toList();
        return new SiteSums(
                new Sites(sites.order(), ranked, sites.total().plus(other.sites.total())),
                jvms + other.jvms,
                Math.max(longestMillis, other.longestMillis),
                followed && other.followed,
                hasLifetimes && other.hasLifetimes,
                seesEliminated && other.seesEliminated,
                hasSizes && other.hasSizes);
    }
}
