package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.lifetime.AgeBins;
import dev.tenure.analysis.lifetime.Lifetimes;
import dev.tenure.analysis.lifetime.SurvivalCurve;
import dev.tenure.analysis.lifetime.SurvivalCurve.Interval;
import dev.tenure.analysis.lifetime.SurvivalCurve.Seen;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.simulator.trace.Trace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Undoes what G1 did to the lifetimes of a large list's elements. It frees a humongous array of references only after
 * marking, and until then the elements survive every young collection, although under another collector they would have
 * died with the list. So they are given the death of their {@link Container}, which lies between the birth of the last
 * element and the marking that found it dead.
 */
final class Holders {
    private static final int ROUNDS = 30;

    private final RecordedRun run;
    private final SampleTable samples;
    private final AgeBins bins;
    private final List<Container> containers;
    private final int[][] elements;
    /** By container. */
    private final SurvivalCurve[] curves;

    private final BitSet held = new BitSet();
    /** By sample: the index of its container. */
    private final int[] holderOf;

    private final long[] sizes;

    Holders(RecordedRun run, int[] samplesByBirth, List<Container> containers) {
        this.run = run;
        this.containers = containers;
        samples = run.recording().samples();
        bins = new AgeBins(run.clock().length());
        elements = Elements.of(run, containers, samplesByBirth);
        holderOf = new int[containers.isEmpty() ? 0 : samples.count()];
        for (int i = 0; i < elements.length; i++) {
            for (int sample : elements[i]) {
                held.set(sample);
                holderOf[sample] = i;
            }
            held.set(containers.get(i).array(), elements[i].length > 0);
            holderOf[containers.get(i).array()] = i;
        }
        sizes = Arrays.stream(samplesByBirth, 0, held.isEmpty() ? 0 : samplesByBirth.length)
                .mapToLong(sample ->
                        holds(sample) ? containers.get(holderOf[sample]).bytes() : 0)
                .toArray();
        curves = new SurvivalCurve[elements.length];
        for (List<Integer> ofSite : IntStream.range(0, elements.length)
                .boxed()
                .collect(Collectors.groupingBy(i -> containers.get(i).site()))
                .values()) {
            SurvivalCurve curve = fit(ofSite);
            ofSite.forEach(i -> curves[i] = curve);
        }
    }

    /** Whether the sample dies with a container: it is an element, or the array itself. */
    boolean holds(int sample) {
        return held.get(sample);
    }

    /** As {@link dev.tenure.simulator.trace.Samples#holderSizes}. */
    long[] sizes() {
        return sizes;
    }

    /**
     * Draws each container's death, and returns that of any sample that is held.
     *
     * @param shares by sample, as in {@link Lifetimes#death}
     */
    IntToLongFunction draw(IntToDoubleFunction shares) {
        long[] deaths = new long[elements.length];
        for (int i = 0; i < deaths.length; i++) {
            Container container = containers.get(i);
            long age = bins.age(curves[i].quantile(interval(i), shares.applyAsDouble(container.array())));
            deaths[i] =
                    age >= run.clock().length() - filled(i) ? Trace.NEVER : Math.max(lastAlive(i) + 1, filled(i) + age);
        }
        return sample -> deaths[holderOf[sample]];
    }

    private SurvivalCurve fit(List<Integer> indices) {
        List<Seen> seen = indices.stream().map(i -> new Seen(interval(i), 1)).toList();
        SurvivalCurve prior = SurvivalCurve.prior(SurvivalCurve.NEVER_BINS);
        return prior.fit(seen, prior, ROUNDS);
    }

    /** A container's age counts from here, as most are used as soon as they are full. */
    private long filled(int i) {
        long birth = containers.get(i).birth();
        return elements[i].length == 0
                ? birth
                : Math.max(birth, run.clock().birth(elements[i][elements[i].length - 1]));
    }

    private long lastAlive(int i) {
        return Math.max(
                filled(i), run.clock().at(samples.aliveAt(containers.get(i).array())));
    }

    private Interval interval(int i) {
        Container container = containers.get(i);
        double above = bins.position(lastAlive(i) - filled(i));
        double by = container.foundDead()
                ? bins.position(run.clock().at(samples.deadBy(container.array())) - filled(i))
                : AgeBins.COUNT;
        return new Interval(above, 0, above, Math.max(above, by));
    }
}
