package dev.tenure.analysis.diff;

import dev.tenure.analysis.diff.Side.Sum;
import dev.tenure.analysis.diff.Side.Sums;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.analysis.site.Measure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Two recordings side by side. A measure that either cannot show is left out.
 *
 * @param sites the largest significant change first
 * @param scale what the second's allocated and promoted bytes were multiplied by, to match the first's duration
 */
public record Diff(Map<Measure, Change> totals, List<SiteChange> sites, double scale) {
    public static final List<Measure> MEASURES = List.of(Measure.ALLOCATED, Measure.PROMOTED, Measure.LIVE);

    /** The chance that two recordings of one run differ anywhere by more than the noise. */
    private static final double FALSE_ALARMS = 0.001;

    /** A site's change below this share of all the bytes is not worth a look, and may be the JIT compiler's timing. */
    private static final double NEGLIGIBLE = 0.002;

    /** The same for live bytes, where one buffer that has doubled in only one of the runs is that much. */
    private static final double NEGLIGIBLE_LIVE = 0.01;

    /** The site is spelled with the lines of the second recording, if that has it. */
    public record SiteChange(SiteIndex.Key key, Map<Measure, Change> changes) {
        public long largest() {
            return changes.values().stream()
                    .filter(Change::isSignificant)
                    .mapToLong(change -> Math.abs(change.bytes()))
                    .max()
                    .orElse(0);
        }
    }

    /** Recordings from the launch are of a whole job, and are compared as they are; others, by their rates. */
    public static Diff of(Side before, Side after) {
        double scale = before.attached || after.attached ? (double) before.millis / after.millis : 1;
        List<Measure> measures = before.hasLifetimes && after.hasLifetimes ? MEASURES : List.of(Measure.ALLOCATED);
        Set<Side.Name> names = new HashSet<>(before.sites.keySet());
        names.addAll(after.sites.keySet());
        Pair pair = new Pair(before, after, measures, scale);
        List<SiteChange> sites = new ArrayList<>();
        Doubt all = new Doubt(0, 0);
        for (Side.Name name : names) {
            Sums was = before.sites.getOrDefault(name, new Sums());
            Sums is = after.sites.getOrDefault(name, new Sums());
            Doubt doubt = new Doubt(is.unproven.excessOver(was.unproven), was.unproven.excessOver(is.unproven));
            all = new Doubt(all.rise + doubt.rise, all.fall + doubt.fall);
            sites.add(new SiteChange(
                    Objects.requireNonNull(is.key != null ? is.key : was.key),
                    pair.compare(was, is, doubt, names.size())));
        }
        sites.sort(Comparator.comparingLong((SiteChange site) -> -site.largest())
                .thenComparingLong(
                        site -> -Objects.requireNonNull(site.changes().get(Measure.ALLOCATED))
                                .after())
                .thenComparing(site -> site.key().toString()));
        return new Diff(pair.compare(before.total, after.total, all, 1), List.copyOf(sites), scale);
    }

    /** The rise and the fall in live bytes that garbage in old could feign. */
    private record Doubt(double rise, double fall) {}

    private record Pair(Side before, Side after, List<Measure> measures, double scale) {
        Map<Measure, Change> compare(Sums was, Sums is, Doubt doubt, int comparisons) {
            // Chernoff's bound on the normal tail, shared among all that are compared.
            double deviations = Math.sqrt(2 * Math.log(comparisons * measures.size() / FALSE_ALARMS));
            Map<Measure, Change> changes = new EnumMap<>(Measure.class);
            for (Measure measure : measures) {
                double factor = measure == Measure.LIVE ? 1 : scale;
                Sum a = was.of(measure);
                Sum b = is.of(measure);
                double mean = (a.bytes + factor * b.bytes) / 2;
                // A side with few samples or none understates its variance: it is what the common mean would give.
                double variance = Math.max(a.variance, mean * grain(was, before, is, after, measure))
                        + Math.max(
                                factor * factor * b.variance, factor * mean * grain(is, after, was, before, measure));
                double noise = deviations * Math.sqrt(variance) + a.timing + factor * b.timing;
                noise += measure != Measure.LIVE ? 0 : b.bytes > a.bytes ? doubt.rise : doubt.fall;
                noise = Math.max(
                        noise,
                        (measure == Measure.LIVE ? NEGLIGIBLE_LIVE : NEGLIGIBLE) * before.total.of(measure).bytes);
                changes.put(measure, new Change(Math.round(a.bytes), Math.round(factor * b.bytes), Math.round(noise)));
            }
            return changes;
        }

        /** Without samples of its own, a side would have sampled as the other did, more or less densely. */
        private static double grain(Sums own, Side ownSide, Sums other, Side otherSide, Measure measure) {
            Sum sum = own.of(measure);
            if (sum.bytes > 0) {
                return sum.variance / sum.bytes;
            }
            Sum theirs = other.of(measure);
            double density =
                    otherSide.total.grain() == 0 ? 1 : Math.max(1, ownSide.total.grain() / otherSide.total.grain());
            return theirs.bytes == 0 ? 0 : density * theirs.variance / theirs.bytes;
        }
    }
}
