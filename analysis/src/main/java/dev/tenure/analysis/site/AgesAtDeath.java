package dev.tenure.analysis.site;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.lifetime.AllocationClock;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** How long a group of samples lived, in time and in collections. */
public final class AgesAtDeath {
    /** Enough for a quantile, however large the group. */
    private static final int MAX_SAMPLES = 4_000;

    /** A quantile is a lower bound once this share of the bytes up to it was never seen to die. */
    private static final double MUCH_UNSEEN = 0.1;

    private static final double MOST = 0.7;

    private record Age(double millis, int collections, long weight, boolean ended) {}

    private final List<Age> ages = new ArrayList<>();
    private long total;
    private boolean seenAlive;
    private double millisUntilSeenDead;

    public AgesAtDeath(RecordedRun run, int[] all) {
        // At least a quarter is judged.
        int[] group = atMost(MAX_SAMPLES, judged(run, atMost(4 * MAX_SAMPLES, all)));
        SampleTable samples = run.recording().samples();
        AllocationClock clock = run.clock();
        SplittableRandom random = new SplittableRandom(0);
        // Where most were seen to die, the curve can speak for the rest; elsewhere it is mostly its prior.
        boolean trustCurve = Arrays.stream(group)
                        .filter(sample -> samples.deadBy(sample) != SampleTable.NEVER)
                        .count()
                > MOST * group.length;
        for (int sample : group) {
            if (run.lifetimes().wasObserved(sample)) {
                boolean seenDead = samples.deadBy(sample) != SampleTable.NEVER;
                long drawn = seenDead || trustCurve ? run.lifetimes().death(sample, random.nextDouble()) : Trace.NEVER;
                long end = drawn == Trace.NEVER ? clock.at(samples.aliveAt(sample)) : drawn;
                int lastSurvived = Math.max(samples.aliveAt(sample), clock.lastCollectionBefore(end));
                double born = (double) samples.millis(sample);
                ages.add(new Age(
                        Math.max(
                                0,
                                (drawn == Trace.NEVER ? clock.wallMillis().at(end) : millisAt(run, sample, end))
                                        - born),
                        lastSurvived - samples.bornAfter(sample),
                        samples.weight(sample),
                        drawn != Trace.NEVER));
                total += samples.weight(sample);
                seenAlive |= samples.aliveAt(sample) > samples.bornAfter(sample);
                millisUntilSeenDead +=
                        seenDead ? Math.max(0, clock.wallMillis().at(clock.at(samples.deadBy(sample))) - born) : 0;
            }
        }
    }

    /** Taken at even steps. */
    private static int[] atMost(int count, int[] group) {
        int[] taken = new int[Math.min(count, group.length)];
        Arrays.setAll(taken, i -> group[(int) ((long) i * group.length / taken.length)]);
        return taken;
    }

    /** The time at a clock after a sample's birth, from the samples around it: a program may idle between collections. */
    private static double millisAt(RecordedRun run, int sample, long clock) {
        SampleTable samples = run.recording().samples();
        // Most die young, so the search widens from the birth before it narrows.
        int before = sample;
        int after = sample + 1;
        while (after < samples.count() && run.clock().birth(after) <= clock) {
            before = after;
            after = (int) Math.min(samples.count(), sample + 2L * (after - sample));
        }
        while (after - before > 1) {
            int middle = (before + after) >>> 1;
            if (run.clock().birth(middle) <= clock) {
                before = middle;
            } else {
                after = middle;
            }
        }
        int next = Math.min(before + 1, samples.count() - 1);
        double share = (double) (clock - run.clock().birth(before))
                / Math.max(1, run.clock().birth(next) - run.clock().birth(before));
        return samples.millis(before) + Math.min(1, share) * (samples.millis(next) - samples.millis(before));
    }

    /** Deaths in old show only when old is collected, so what was born since is left out if enough remains. */
    private static int[] judged(RecordedRun run, int[] group) {
        SampleTable samples = run.recording().samples();
        int[] earlier = Arrays.stream(group)
                .filter(sample -> samples.bornAfter(sample) < run.history().lastOldCollection())
                .toArray();
        return earlier.length >= group.length / 4 + 1 ? earlier : group;
    }

    /** The share of the bytes that outlive an age, by Kaplan and Meier's estimator. */
    public double shareAliveAfter(double millis) {
        ages.sort(Comparator.comparingDouble(Age::millis));
        double alive = 1;
        long atRisk = total;
        for (int i = 0; i < ages.size() && ages.get(i).millis() <= millis; i++) {
            Age age = ages.get(i);
            alive *= age.ended() ? 1 - (double) age.weight() / atRisk : 1;
            atRisk -= age.weight();
        }
        return alive;
    }

    /** The age that this share of the bytes does not outlive; null if no collection told anything of them. */
    public @Nullable Lifetime quantile(double share) {
        if (ages.isEmpty()) {
            return null;
        }
        if (!seenAlive) {
            // A collection falls within a life with a chance of its length over theirs, twice the mean wait for
            // one. None did in n tries, so with 95% confidence that chance is under 3 / n.
            double betweenCollections = 2 * millisUntilSeenDead / ages.size();
            return new Lifetime(
                    betweenCollections * Math.min(1, 3 / (ages.size() * (1 - share))), 0, Lifetime.Bound.AT_MOST);
        }
        int reached = sortAndFind(Comparator.comparingDouble(Age::millis), share);
        double millis = ages.get(reached).millis();
        long unseen = ages.stream()
                .limit(reached + 1L)
                .filter(age -> !age.ended())
                .mapToLong(Age::weight)
                .sum();
        boolean lowerBound = unseen > MUCH_UNSEEN * share * total;
        // Collections come unevenly, so their order is another.
        int collections = ages.get(sortAndFind(Comparator.comparingInt(Age::collections), share))
                .collections();
        return new Lifetime(millis, collections, lowerBound ? Lifetime.Bound.AT_LEAST : Lifetime.Bound.ABOUT);
    }

    /** The index at which this share of the bytes is reached. */
    private int sortAndFind(Comparator<Age> order, double share) {
        ages.sort(order);
        int index = 0;
        for (long below = ages.get(0).weight();
                below < share * total;
                below += ages.get(index).weight()) {
            index++;
        }
        return index;
    }
}
