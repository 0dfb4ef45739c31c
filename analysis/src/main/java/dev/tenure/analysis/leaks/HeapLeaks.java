package dev.tenure.analysis.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding.Reason;
import dev.tenure.analysis.leaks.Trend.Shape;
import dev.tenure.analysis.run.SampleTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges each allocation site by what old collections found alive of it. */
final class HeapLeaks {
    /** Growth below this is not reported. */
    static final long MIN_BYTES = 1 << 20;

    /** Nor is growth within this many standard deviations of the sampling noise. */
    private static final double SIGNIFICANT = 3;

    /** An array that is replaced by a larger one is a suspect after so many sizes. */
    private static final int MIN_REGROWTHS = 4;

    private static final int MIN_RISES_OF_A_BACKLOG = 10;

    private final Evidence evidence;
    private final RecordedRun run;
    private final SampleTable samples;
    private final OldCollections old;

    /** What the whole heap may have grown by, at most and at least, in the last two thirds. */
    private double heapGrowthAtMost;

    private double heapGrowthAtLeast;

    HeapLeaks(Evidence evidence) {
        this.evidence = evidence;
        run = evidence.run();
        samples = run.recording().samples();
        old = evidence.old();
        Window window = evidence.proven();
        if (window != null) {
            Survivors all = new Survivors(
                    samples, old, IntStream.range(0, samples.count()).toArray());
            double growth = window.growth(all::floorAt);
            if (run.recording().start().attached()) {
                // Samples know nothing of the objects from before, which the new ones may be replacing.
                growth = Math.min(growth, window.growth(evidence.heap()::floorAt));
            }
            double noise = 2 * all.noiseAfter(window.start());
            heapGrowthAtMost = growth + noise;
            heapGrowthAtLeast = growth - noise;
        }
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        for (int site = 0; site < run.sites().count(); site++) {
            int[] lasting = Arrays.stream(run.sites().samples(site))
                    .filter(sample -> samples.aliveAt(sample) > samples.bornAfter(sample))
                    .toArray();
            if (evidence.bytes(lasting) >= MIN_BYTES) {
                Window window = evidence.proven();
                Finding finding = window == null ? null : byOldCollections(site, lasting, window);
                finding = finding != null ? finding : byWhatPilesUp(site, lasting);
                if (finding != null) {
                    findings.add(finding);
                }
            }
        }
        return findings;
    }

    private @Nullable Finding byOldCollections(int site, int[] lasting, Window window) {
        Survivors survivors = new Survivors(samples, old, lasting);
        double growth = window.growth(survivors::floorAt);
        double noise = survivors.noiseAfter(window.start());
        if (growth < Math.max(MIN_BYTES, Math.max(SIGNIFICANT * noise, 2 * survivors.largestFall()))) {
            return null;
        }
        int[] alive = survivors.atTheEnd();
        Reason reason = judge(survivors, alive, window, growth, noise);
        if (reason != Reason.REPLACES_OTHERS && !evidence.ranOut() && hasStopped(lasting, window, growth)) {
            reason = Reason.LEVELS_OFF;
        }
        if (reason == Reason.LEVELS_OFF && isBetweenRegrowths(site)) {
            reason = Reason.TOO_SHORT;
        }
        Trend trend = Trend.of(survivors::floorAt, window.byTime());
        int outlived = old.count() - old.first(alive[(alive.length - 1) / 2]);
        return Finding.ofSite(
                evidence, reason, site, alive, trend.growth() * window.perMinute(), trend.spread(noise), outlived);
    }

    private Reason judge(Survivors survivors, int[] alive, Window window, double growth, double noise) {
        double from = window.start();
        boolean onlyRises = survivors.largestFall() <= growth / 10;
        boolean regrows = alive.length <= 2
                && onlyRises
                && survivors.records() >= MIN_REGROWTHS
                && samples.millis(alive[alive.length - 1]) > window.halfway();
        // A site that also gives objects up must show in the heap as a whole beyond doubt.
        boolean releases = !regrows && survivors.releasedAfter(from) > growth / 10;
        if ((releases ? heapGrowthAtLeast : heapGrowthAtMost) < growth / 2) {
            return Reason.REPLACES_OTHERS;
        }
        if (regrows) {
            return evidence.reason(Shape.STEADY);
        }
        Reason reason = evidence.reason(
                Trend.shape(survivors::floorAt, window, noise * noise / growth, growth > window.bytes() / 3));
        // What a leak gains, it keeps. A working set that swells with the load has only new objects, and so has a
        // backlog, which takes many more collections to tell from it.
        double lastThird = Math.max(window.byTime()[1], window.byBytes()[1]);
        double kept = evidence.bytes(Arrays.stream(alive)
                .filter(sample -> samples.millis(sample) > from && samples.millis(sample) <= lastThird)
                .toArray());
        boolean convincing = kept >= growth / 8 || (onlyRises && survivors.records() >= MIN_RISES_OF_A_BACKLOG);
        return reason == Reason.KEEPS_GROWING && !convincing ? Reason.TOO_SHORT : reason;
    }

    /**
     * An array that doubles stands still for up to half of the run, so only a longer rest shows that it has levelled
     * off. The table of a collection is small beside its entries, which are judged in its place.
     */
    private boolean isBetweenRegrowths(int site) {
        int[] all = run.sites().samples(site);
        int largest = all[0];
        int sizes = 1;
        for (int sample : all) {
            if (samples.size(sample) > samples.size(largest)) {
                largest = sample;
                sizes++;
            }
        }
        return sizes >= MIN_REGROWTHS
                && samples.deadBy(largest) == SampleTable.NEVER
                && samples.millis(largest) > evidence.inspected().halfway()
                && samples.size(largest) >= Math.max(MIN_BYTES, heapGrowthAtLeast / 2);
    }

    /** Whether, after the last old collection, too little has even escaped young collections to keep up the pace. */
    private boolean hasStopped(int[] lasting, Window window, double growth) {
        double later = evidence.bytes(Arrays.stream(lasting)
                .filter(sample -> samples.millis(sample) > window.end() && samples.deadBy(sample) == SampleTable.NEVER)
                .toArray());
        double expected = growth * 1.5 * (evidence.inspected().bytes() / window.bytes() - 1);
        return expected > growth / 4 && later < expected / 4;
    }

    /** Where old collections prove no growth: is the site filling old with objects that none has judged? */
    private @Nullable Finding byWhatPilesUp(int site, int[] lasting) {
        int[] undead = Arrays.stream(lasting)
                .filter(sample -> samples.deadBy(sample) == SampleTable.NEVER)
                .toArray();
        DoubleUnaryOperator pile = millis -> evidence.bytes(Arrays.stream(undead)
                .filter(sample -> samples.millis(sample) <= millis)
                .toArray());
        Window window = evidence.inspected();
        Trend trend = Trend.of(pile, window.byBytes());
        double freed = evidence.bytes(Arrays.stream(lasting)
                .filter(sample ->
                        samples.deadBy(sample) != SampleTable.NEVER && samples.promotedAt(sample) != SampleTable.NEVER)
                .toArray());
        Reason reason;
        if (evidence.isRecent()) {
            boolean muchFreed = freed >= Math.max(MIN_BYTES, evidence.bytes(undead));
            if (!muchFreed) {
                return null;
            }
            reason = Reason.GARBAGE;
        } else if (trend.middle() <= 0 && trend.last() > 0 && !anyInOld(undead)) {
            // Only the survivors of the last young collections.
            return null;
        } else if (trend.growth() < MIN_BYTES) {
            return null;
        } else {
            double grain = evidence.bytes(undead) / undead.length;
            boolean levels = Trend.shape(pile, window, grain, trend.growth() > window.bytes() / 3) == Shape.LEVELLING;
            reason = levels && !isBetweenRegrowths(site) ? Reason.LEVELS_OFF : Reason.NOT_COLLECTED_YET;
        }
        double perMinute = reason == Reason.GARBAGE ? 0 : trend.growth() * window.perMinute();
        return Finding.ofSite(evidence, reason, site, undead, perMinute, 0, 0);
    }

    private boolean anyInOld(int[] group) {
        return Arrays.stream(group)
                .anyMatch(sample -> samples.promotedAt(sample) != SampleTable.NEVER || samples.isHumongous(sample));
    }
}
