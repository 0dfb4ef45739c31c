package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.lifetime.Lifetimes;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.simulator.trace.Samples;
import dev.tenure.simulator.trace.Trace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** Makes traces for the simulator from a recording: the same births each time, and deaths drawn by a seed. */
public final class Traces {
    /** The share of a running JVM's old generation that counts as live if nothing tells. Too high is the safer error. */
    private static final double LIKELY_LIVE = 0.7;

    /**
     * A site's curve is the same all through the run, which a program with phases is not. So a replicate's deaths all
     * lean early or late within what was seen, by up to this power of their shares.
     */
    private static final double LEAN = 2;

    private static final double GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;

    private final RecordedRun run;
    private final SampleTable samples;
    private final Backdrop backdrop;
    /** The ids of the samples that reached the heap, by birth. */
    private final int[] order;

    private final long[] births;
    private final long[] sizes;
    private final long[] weights;
    private final int[] sites;
    private final BitSet primitiveArrays = new BitSet();
    private final Holders proven;
    private final Holders suspected;
    private final Lifetimes lifetimes;

    /** With the agent, the clock counts its garbage too, as the recorded JVM did; without, it is the application's. */
    public Traces(RecordedRun run, boolean withAgent) {
        this.run = run;
        samples = run.recording().samples();
        backdrop = new Backdrop(run, withAgent);
        order = byBirth(samples, run.history().count());
        births = column(sample -> backdrop.clock(run.clock().birth(sample)));
        sizes = column(samples::size);
        weights = column(samples::weight);
        sites = Arrays.stream(order).map(run.sites()::of).toArray();
        for (int i = 0; i < order.length; i++) {
            primitiveArrays.set(i, run.recording().symbols().isPrimitiveArray(samples.type(order[i])));
        }
        List<Container> containers = Container.all(run, order);
        List<Container> mortal = Container.ofMortalSites(containers);
        List<Container> repeated = Container.ofMortalOrRepeatingSites(containers);
        proven = new Holders(run, order, mortal);
        suspected = repeated.equals(mortal) ? proven : new Holders(run, order, repeated);
        lifetimes = mortal.isEmpty() ? run.lifetimes() : run.lifetimes().without(proven::holds);
    }

    public int count() {
        return order.length;
    }

    /** The recording's id of the sample at this index of any trace. */
    public int sample(int index) {
        return order[index];
    }

    /** The samples as they are. Traces of several seeds differ by what was not seen of each death. */
    public Trace draw(long seed) {
        return trace(lifetimes, proven, weights, evenShares(new SplittableRandom(seed)), LIKELY_LIVE);
    }

    /** As a draw, but whatever reached old dies this far, from 0 to 1, through the times at which it may have. */
    public Trace withOldDeathsAt(double share) {
        IntToDoubleFunction young = evenShares(new SplittableRandom(0));
        return trace(
                lifetimes,
                share < 0.5 ? suspected : proven,
                weights,
                sample -> samples.promotedAt(sample) == SampleTable.NEVER && !samples.isHumongous(sample)
                        ? young.applyAsDouble(sample)
                        : share,
                share);
    }

    /** As a draw, but whatever was promoted and never found dead dies this far through its chances. At 1 it never does. */
    public Trace withUnseenDeathsAt(double share) {
        IntToDoubleFunction shares = evenShares(new SplittableRandom(0));
        return trace(
                lifetimes,
                proven,
                weights,
                sample -> samples.promotedAt(sample) != SampleTable.NEVER && samples.deadBy(sample) == SampleTable.NEVER
                        ? share
                        : shares.applyAsDouble(sample),
                LIKELY_LIVE);
    }

    /** A bootstrap replicate: it also differs as another recording of the same run would. */
    public Trace resample(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Holders holders = seed % 2 == 0 ? suspected : proven;
        byte[] counts = new byte[samples.count()];
        for (int sample : order) {
            // An object that was sure to be sampled would be in that recording too.
            counts[sample] = random.nextDouble() * samples.weight(sample) < samples.size(sample) ? 1 : poisson(random);
        }
        IntToDoubleFunction shares = evenShares(random);
        double lean = Math.pow(LEAN, random.nextDouble(-1, 1));
        return trace(
                lifetimes.resampled(sample -> holders.holds(sample) ? 0 : counts[sample], random),
                holders,
                column(sample -> counts[sample] * samples.weight(sample)),
                sample -> Math.pow(shares.applyAsDouble(sample), lean),
                random.nextDouble(2 * LIKELY_LIVE - 1, 1));
    }

    private Trace trace(
            Lifetimes curves, Holders holders, long[] weights, IntToDoubleFunction shares, double inheritedLive) {
        IntToLongFunction withHolder = holders.draw(shares);
        long[] deaths = column(sample -> backdrop.clock(
                holders.holds(sample)
                        ? withHolder.applyAsLong(sample)
                        : curves.death(sample, shares.applyAsDouble(sample))));
        return backdrop.trace(
                new Samples(births, deaths, sizes, weights, sites, primitiveArrays, holders.sizes()), inheritedLive);
    }

    /** Each share is uniform, but a site's follow one another at golden steps, so that a few already cover its curve. */
    private IntToDoubleFunction evenShares(SplittableRandom random) {
        double[] shares = random.doubles(run.sites().count()).toArray();
        return sample -> {
            int site = run.sites().of(sample);
            shares[site] = (shares[site] + GOLDEN_STEP) % 1;
            return shares[site];
        };
    }

    private long[] column(IntToLongFunction ofSample) {
        long[] values = new long[order.length];
        Arrays.setAll(values, i -> ofSample.applyAsLong(order[i]));
        return values;
    }

    /** Threads hand in their samples slightly out of order around a collection. */
    private static int[] byBirth(SampleTable samples, int collections) {
        int[] next = new int[collections + 2];
        for (int sample = 0; sample < samples.count(); sample++) {
            next[samples.bornAfter(sample) + 1] += samples.isEliminated(sample) ? 0 : 1;
        }
        Arrays.parallelPrefix(next, Integer::sum);
        int[] sorted = new int[next[collections + 1]];
        for (int sample = 0; sample < samples.count(); sample++) {
            if (!samples.isEliminated(sample)) {
                sorted[next[samples.bornAfter(sample)]++] = sample;
            }
        }
        return sorted;
    }

    /** With mean 1. */
    private static byte poisson(SplittableRandom random) {
        byte count = 0;
        for (double product = random.nextDouble(); product > 1 / Math.E; product *= random.nextDouble()) {
            count++;
        }
        return count;
    }
}
