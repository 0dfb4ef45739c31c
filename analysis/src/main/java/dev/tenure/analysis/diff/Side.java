package dev.tenure.analysis.diff;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Frame;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the two recordings, summed by names that survive an edit of the source. */
public final class Side {
    /** A site without its lines, and without the numbers that a compiler or a JVM gives to what has no name. */
    record Name(String type, String method, String caller) {
        static Name of(SiteIndex.Key key) {
            return new Name(unnumbered(key.type()), method(key.frame()), method(key.caller()));
        }

        private static String method(Frame frame) {
            return unnumbered(frame.className() + "." + frame.method());
        }

        private static String unnumbered(String name) {
            return name.replaceAll("(?<=\\$|Proxy|Accessor)\\d+|/0x\\p{XDigit}+", "");
        }
    }

    /** Sums of one measure. */
    static final class Sum {
        double bytes;
        double variance;

        /** What depends on when the last collection happened to fall. */
        double timing;
    }

    /** The sums of a name, and its largest site. */
    static final class Sums {
        final Map<Measure, Sum> byMeasure = new EnumMap<>(Measure.class);
        final Unproven unproven = new Unproven();
        SiteIndex.@Nullable Key key;
        int keySamples;

        Sum of(Measure measure) {
            return byMeasure.computeIfAbsent(measure, unused -> new Sum());
        }

        /** The bytes that a sample typically stands for. */
        double grain() {
            Sum allocated = of(Measure.ALLOCATED);
            return allocated.bytes == 0 ? 0 : allocated.variance / allocated.bytes;
        }
    }

    final Map<Name, Sums> sites = new HashMap<>();
    final Sums total = new Sums();
    final long millis;
    final boolean attached;
    final boolean hasLifetimes;

    /** Keeps nothing of the run, so that only one need be in memory. */
    public Side(RecordedRun run) {
        millis = Math.max(1, run.recording().durationMillis());
        attached = run.recording().start().attached();
        hasLifetimes = run.hasLifetimes();
        SampleTable samples = run.recording().samples();
        Fates fates = new Fates(run);
        int collections = run.history().count();
        Collection last = run.history().get(collections);
        // The job's own System.gc() comes at the same point of every run.
        boolean endsAlike = !attached
                && last != null
                && last.cause().equals("System.gc()")
                && !run.history().isCensus(collections);
        for (int site = 0; site < run.sites().count(); site++) {
            Sums sums = sites.computeIfAbsent(Name.of(run.sites().key(site)), name -> new Sums());
            int[] group = run.sites().samples(site);
            if (group.length > sums.keySamples) {
                sums.key = run.sites().key(site);
                sums.keySamples = group.length;
            }
            sums.unproven.add(fates.oldDeaths(site));
            for (int sample : group) {
                sums.unproven.add(fates, sample, samples.weight(sample));
            }
            for (Measure measure : Diff.MEASURES) {
                for (int sample : group) {
                    double share = measure.share(run, fates, sample);
                    double bytes = share * samples.weight(sample);
                    double variance = bytes * bytes * (1 - (double) samples.size(sample) / samples.weight(sample));
                    double timing = switch (measure) {
                        case PROMOTED -> bytes / Math.max(1, collections);
                        case LIVE ->
                            !endsAlike && turnedOver(samples, sample, collections) ? samples.weight(sample) : 0;
                        default -> 0;
                    };
                    add(sums.of(measure), bytes, variance, timing);
                    add(total.of(measure), bytes, variance, timing);
                }
            }
        }
    }

    /** Whether it is alive at just one of the last two collections. The last may as well have fallen in between. */
    private static boolean turnedOver(SampleTable samples, int sample, int last) {
        boolean died = samples.aliveAt(sample) == last - 1 && samples.deadBy(sample) == last;
        return samples.aliveAt(sample) > samples.bornAfter(sample) && (died || samples.bornAfter(sample) == last - 1);
    }

    private static void add(Sum sum, double bytes, double variance, double timing) {
        sum.bytes += bytes;
        sum.variance += variance;
        sum.timing += timing;
    }
}
