package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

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
        Fates fates = new Fates(run);
        List<Site> sites = new ArrayList<>();
        for (int site = 0; site < run.sites().count(); site++) {
            int[] group =
                    Arrays.stream(run.sites().samples(site)).filter(passes).toArray();
            if (group.length > 0) {
                sites.add(site(run, fates, order, site, group));
            }
        }
        sites.sort(Comparator.comparing(Site::tally, order.order()));
        int[] all = IntStream.range(0, run.recording().samples().count())
                .filter(passes)
                .toArray();
        return new Sites(order, List.copyOf(sites), fates.tally(all));
    }

    /** One site by its number, with the stack that has the most of the measure. */
    public static Site one(RecordedRun run, Measure order, int site) {
        return site(run, new Fates(run), order, site, run.sites().samples(site));
    }

    private static Site site(RecordedRun run, Fates fates, Measure order, int site, int[] group) {
        AgesAtDeath ages = new AgesAtDeath(run, group);
        return new Site(
                site,
                run.sites().key(site),
                heaviestStack(run, fates, order, group),
                fates.tally(group),
                ages.quantile(0.5),
                ages.quantile(0.9));
    }

    /** The stack with the most of the measure; of what was allocated, if the site has none of it. */
    private static List<Frame> heaviestStack(RecordedRun run, Fates fates, Measure measure, int[] group) {
        SampleTable samples = run.recording().samples();
        Map<Integer, Double> bytes = new HashMap<>();
        for (int sample : group) {
            bytes.merge(
                    samples.stack(sample),
                    samples.weight(sample) * (measure.share(run, fates, sample) + 1e-9),
                    Double::sum);
        }
        return run.recording()
                .symbols()
                .stack(Collections.max(bytes.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
    }
}
