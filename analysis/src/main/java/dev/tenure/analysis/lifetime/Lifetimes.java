package dev.tenure.analysis.lifetime;

import dev.tenure.analysis.lifetime.SurvivalCurve.Interval;
import dev.tenure.analysis.lifetime.SurvivalCurve.Seen;
import dev.tenure.analysis.run.CollectionHistory;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A survival curve for each site, and from it the death of each sample within the interval that was seen. */
public final class Lifetimes {
    private static final int ROUNDS = 120;

    /** A site's curve is well known from this many samples, so the cost of a fit does not follow the recording. */
    private static final int MAX_PER_SITE = 1_500;

    private static final int MAX_OVERALL = 6_000;

    /** A resampled fit varies the prior's mass for "never" by up to this factor either way. */
    private static final double NEVER_DOUBT = 20;

    private final SampleTable samples;
    private final Sightings sightings;
    private final AllocationClock clock;
    private final SiteIndex sites;
    private final AgeBins bins;
    private final SurvivalCurve[] curves;

    public Lifetimes(SampleTable samples, CollectionHistory history, AllocationClock clock, SiteIndex sites) {
        this(samples, new Sightings(samples, history), clock, sites, SurvivalCurve.NEVER_BINS, sample -> 1);
    }

    private Lifetimes(
            SampleTable samples,
            Sightings sightings,
            AllocationClock clock,
            SiteIndex sites,
            double neverBins,
            IntUnaryOperator counts) {
        this.samples = samples;
        this.sightings = sightings;
        this.clock = clock;
        this.sites = sites;
        bins = new AgeBins(clock.length());
        SurvivalCurve prior = SurvivalCurve.prior(neverBins);
        int[] all = IntStream.range(0, samples.count()).toArray();
        SurvivalCurve overall = prior.fit(intervals(all, MAX_OVERALL, counts), prior, ROUNDS);
        curves = new SurvivalCurve[sites.count()];
        Arrays.setAll(curves, site -> {
            List<Seen> seen = intervals(sites.samples(site), MAX_PER_SITE, counts);
            // A few samples reach their fixed point in few rounds.
            return overall.fit(seen, overall, Math.min(ROUNDS, 4 * seen.size()));
        });
    }

    private Lifetimes(Lifetimes fitted, SampleTable samples, Sightings sightings) {
        this.samples = samples;
        this.sightings = sightings;
        clock = fitted.clock;
        sites = fitted.sites;
        bins = fitted.bins;
        curves = fitted.curves;
    }

    /** The same curves, applied to a revision of the samples. */
    public Lifetimes revised(SampleTable revision, CollectionHistory history) {
        return new Lifetimes(this, revision, new Sightings(revision, history));
    }

    /** Fitted again without some samples. */
    public Lifetimes without(IntPredicate left) {
        return new Lifetimes(
                samples, sightings, clock, sites, SurvivalCurve.NEVER_BINS, sample -> left.test(sample) ? 0 : 1);
    }

    /** Fitted again with each sample counted as often as given, and with another belief about what was never seen. */
    public Lifetimes resampled(IntUnaryOperator counts, SplittableRandom random) {
        return new Lifetimes(
                samples,
                sightings,
                clock,
                sites,
                SurvivalCurve.NEVER_BINS * Math.pow(NEVER_DOUBT, random.nextDouble(-1, 1)),
                counts);
    }

    /** Whether any collection told anything of this sample. */
    public boolean wasObserved(int sample) {
        return samples.deadBy(sample) != SampleTable.NEVER || samples.aliveAt(sample) > samples.bornAfter(sample);
    }

    /**
     * A clock at which the sample may have died, or {@link Trace#NEVER}.
     *
     * @param share from 0 to 1: how far through the possibilities, so that a uniform one gives a fair draw
     */
    public long death(int sample, double share) {
        long age = bins.age(curves[sites.of(sample)].quantile(interval(sample), share));
        long earliest = Math.max(clock.birth(sample), clock.at(sightings.sureAt(sample))) + 1;
        long death = age == Trace.NEVER ? age : Math.max(earliest, clock.birth(sample) + age);
        if (samples.deadBy(sample) != SampleTable.NEVER) {
            return Math.max(clock.birth(sample) + 1, Math.min(death, clock.at(samples.deadBy(sample))));
        }
        return death > clock.length() ? Trace.NEVER : death;
    }

    /** The chance that the sample was alive at a collection after its birth. */
    public double chanceAliveAt(int sample, int collection) {
        if (collection <= samples.aliveAt(sample) || collection >= samples.deadBy(sample)) {
            return collection <= samples.aliveAt(sample) ? 1 : 0;
        }
        SurvivalCurve curve = curves[sites.of(sample)];
        double floor = curve.beyond(by(sample));
        double possible = curve.beyond(above(sample)) - floor;
        return possible > 0
                ? Math.max(0, Math.min(1, (curve.beyond(position(sample, collection)) - floor) / possible))
                : 0;
    }

    /**
     * At most so many of the candidates, taken at even steps through their weights. Sampling thins as a run goes on,
     * so counting samples alike would fit the curve to the program's start.
     */
    private List<Seen> intervals(int[] candidates, int most, IntUnaryOperator counts) {
        int size = Math.min(most, candidates.length);
        double step = Arrays.stream(candidates).mapToDouble(samples::weight).sum() / size;
        List<Seen> taken = new ArrayList<>(size);
        double passed = 0.5;
        for (int sample : candidates) {
            double share = samples.weight(sample) / step;
            passed += share;
            double steps = candidates.length <= most ? share : Math.floor(passed);
            passed -= steps;
            if (steps > 0 && taken.size() < size && wasObserved(sample) && counts.applyAsInt(sample) > 0) {
                taken.add(new Seen(interval(sample), steps * counts.applyAsInt(sample)));
            }
        }
        return taken;
    }

    private Interval interval(int sample) {
        double above = above(sample);
        double doubt = sightings.doubt(sample);
        return new Interval(doubt == 0 ? above : position(sample, sightings.sureAt(sample)), doubt, above, by(sample));
    }

    private double above(int sample) {
        return position(sample, samples.aliveAt(sample));
    }

    private double by(int sample) {
        return samples.deadBy(sample) == SampleTable.NEVER ? AgeBins.COUNT : position(sample, samples.deadBy(sample));
    }

    private double position(int sample, int collection) {
        return bins.position(clock.at(collection) - clock.birth(sample));
    }
}
