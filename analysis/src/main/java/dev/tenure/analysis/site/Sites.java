package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.SiteIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A recording's sites in some order.
 *
 * @param total over all of them
 */
public record Sites(Measure order, List<Site> ranked, Tally total) {

    public static Sites of(RecordedRun run, Measure order, SampleFilter filter) {
        return of(run, order, filter.on(run.recording()));
    }

    /** Of the samples that pass. */
    public static Sites of(RecordedRun run, Measure order, IntPredicate passes) {
        SampleTable samples = run.recording().samples();
        SiteIndex index = run.sites();
        Fates fates = new Fates(run);
        TallySum[] sums = new TallySum[index.count()];
        Arrays.setAll(sums, site -> fates.sum());
        TallySum total = fates.sum();
        double[] byOrigin = new double[samples.origins().count()];
        // In the samples' order: site by site, nearly every read of a long recording would miss the cache.
        for (int sample = 0; sample < samples.count(); sample++) {
            if (passes.test(sample)) {
                sums[index.of(sample)].add(sample);
                total.add(sample);
                byOrigin[samples.origin(sample)] += heft(run, fates, order, sample);
            }
        }
        int[] heaviest = heaviestOrigins(index, byOrigin);
        List<Site> sites = new ArrayList<>();
        for (int site = 0; site < sums.length; site++) {
            if (heaviest[site] >= 0) {
                int[] group = Arrays.stream(index.samples(site)).filter(passes).toArray();
                sites.add(site(run, site, heaviest[site], sums[site].tally(), group));
            }
        }
        sites.sort(Comparator.comparing(Site::tally, order.order()));
        return new Sites(order, List.copyOf(sites), total.tally());
    }

    /** One site by its number, with the stack that has the most of the measure. */
    public static Site one(RecordedRun run, Measure order, int site) {
        SampleTable samples = run.recording().samples();
        Fates fates = new Fates(run);
        int[] group = run.sites().samples(site);
        double[] byOrigin = new double[samples.origins().count()];
        for (int sample : group) {
            byOrigin[samples.origin(sample)] += heft(run, fates, order, sample);
        }
        return site(run, site, heaviestOrigins(run.sites(), byOrigin)[site], fates.tally(group), group);
    }

    private static Site site(RecordedRun run, int site, int origin, Tally tally, int[] group) {
        AgesAtDeath ages = new AgesAtDeath(run, group);
        return new Site(
                site,
                run.sites().key(site),
                run.recording()
                        .symbols()
                        .stack(run.recording().samples().origins().stack(origin)),
                tally,
                ages.quantile(0.5),
                ages.quantile(0.9));
    }

    /** A sample's bytes of the measure, and a trace of its weight, which decides where a site has none of it. */
    private static double heft(RecordedRun run, Fates fates, Measure measure, int sample) {
        return run.recording().samples().weight(sample) * (measure.share(run, fates, sample) + 1e-9);
    }

    /** For each site; -1 for one with no sample counted. */
    private static int[] heaviestOrigins(SiteIndex index, double[] byOrigin) {
        int[] heaviest = new int[index.count()];
        Arrays.fill(heaviest, -1);
        for (int origin = 0; origin < byOrigin.length; origin++) {
            int site = index.ofOrigin(origin);
            if (byOrigin[origin] > (heaviest[site] < 0 ? 0 : byOrigin[heaviest[site]])) {
                heaviest[site] = origin;
            }
        }
        return heaviest;
    }
}
