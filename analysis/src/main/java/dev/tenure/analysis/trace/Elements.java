package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Inspection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the samples that each {@link Container} held. A recording shows no references, so they are known by three marks:
 * they share its fate, their site made about one object for each of its slots, and they were born in one burst with it.
 */
final class Elements {
    /** A hash table may be under half full, and not every element need have an object from every site. */
    private static final double FEWEST_PER_SLOT = 0.125;

    private static final double MOST_PER_SLOT = 2;
    /** A burst ends at a gap of so many median gaps, which chance leaves once in 60,000 times. */
    private static final int BURST_GAP = 16;

    private record Pair(int containerSite, int elementSite) {}

    private final RecordedRun run;
    private final SampleTable samples;
    /** The markings and full collections, by collection. */
    private final NavigableMap<Integer, Inspection> looksAtOld = new TreeMap<>();

    private Elements(RecordedRun run) {
        this.run = run;
        samples = run.recording().samples();
        run.recording().all(Inspection.class).stream()
                .filter(look -> look.scope() != Inspection.Scope.YOUNG)
                .forEach(look -> looksAtOld.put(look.collection(), look));
    }

    /** For each container, the ids of its samples, by birth. */
    static int[][] of(RecordedRun run, List<Container> containers, int[] samplesByBirth) {
        return new Elements(run).find(containers, samplesByBirth);
    }

    private int[][] find(List<Container> containers, int[] samplesByBirth) {
        int[][] found = new int[containers.size()][];
        Map<Integer, Double> slots = new HashMap<>();
        Map<Pair, Double> objects = new HashMap<>();
        for (int i = 0, from = 0; i < found.length; i++) {
            Container container = containers.get(i);
            // A sample is held against the nearest container only.
            long end = i + 1 == found.length
                    ? Long.MAX_VALUE
                    : (container.birth() + containers.get(i + 1).birth()) / 2;
            int to = from;
            while (to < samplesByBirth.length && birth(samplesByBirth[to]) < end) {
                to++;
            }
            found[i] = Arrays.stream(samplesByBirth, from, to)
                    .filter(sample -> sharesFate(sample, container.array()))
                    .toArray();
            from = to;
            slots.merge(container.site(), container.slots(), Double::sum);
            for (int sample : found[i]) {
                objects.merge(pair(container, sample), objects(sample), Double::sum);
            }
        }
        for (int i = 0; i < found.length; i++) {
            Container container = containers.get(i);
            double fewest = FEWEST_PER_SLOT * slots.getOrDefault(container.site(), 0.0);
            found[i] = burst(
                    container,
                    Arrays.stream(found[i])
                            .filter(sample -> objects.getOrDefault(pair(container, sample), 0.0) >= fewest)
                            .toArray());
        }
        return found;
    }

    /** Whether it survived in young, was not found dead while the array was there, and was not found alive after. */
    private boolean sharesFate(int sample, int array) {
        int freed = freedAt(array);
        if (samples.isHumongous(sample) || samples.deadBy(sample) < freed || samples.bornAfter(sample) >= freed) {
            return false;
        }
        Map.Entry<Integer, Inspection> last = looksAtOld.floorEntry(samples.aliveAt(sample));
        boolean outlived = last != null
                && last.getKey() >= freed
                && (last.getValue().scope() == Inspection.Scope.FULL
                        || samples.promotedAt(sample) <= last.getValue().oldSince());
        return !outlived
                && (samples.aliveAt(sample) > samples.bornAfter(sample)
                        || samples.promotedAt(sample) != SampleTable.NEVER);
    }

    /** Only a look at old can free the array, although the agent may notice later. */
    private int freedAt(int array) {
        Integer look = looksAtOld.floorKey(samples.deadBy(array));
        return samples.deadBy(array) == SampleTable.NEVER || look == null || look <= samples.aliveAt(array)
                ? samples.deadBy(array)
                : look;
    }

    /** Takes in the nearest candidate, before or after, until both sides end in a gap or the container is full. */
    private int[] burst(Container container, int[] candidates) {
        int middle = (int) Arrays.stream(candidates)
                .filter(sample -> birth(sample) < container.birth())
                .count();
        long longestGap = BURST_GAP * usualGap(candidates, middle);
        Map<Integer, Double> objects = new HashMap<>();
        int from = middle;
        int to = middle;
        long first = container.birth();
        long last = container.birth() + container.bytes();
        while (true) {
            boolean earlier = from > 0 && first - birth(candidates[from - 1]) <= longestGap;
            boolean later = to < candidates.length && birth(candidates[to]) - last <= longestGap;
            if (!earlier && !later) {
                break;
            }
            boolean back = earlier && (!later || container.birth() - first < last - container.birth());
            int sample = back ? candidates[--from] : candidates[to++];
            first = Math.min(first, birth(sample));
            last = Math.max(last, birth(sample));
            if (objects.merge(run.sites().of(sample), objects(sample), Double::sum)
                    > MOST_PER_SLOT * container.slots()) {
                break;
            }
        }
        return Arrays.copyOfRange(candidates, from, to);
    }

    private long usualGap(int[] candidates, int middle) {
        long[] gaps = IntStream.range(Math.max(1, middle - BURST_GAP), Math.min(candidates.length, middle + BURST_GAP))
                .mapToLong(i -> birth(candidates[i]) - birth(candidates[i - 1]))
                .sorted()
                .toArray();
        return gaps.length == 0 ? 0 : gaps[gaps.length / 2];
    }

    private Pair pair(Container container, int sample) {
        return new Pair(container.site(), run.sites().of(sample));
    }

    private double objects(int sample) {
        return (double) samples.weight(sample) / samples.size(sample);
    }

    private long birth(int sample) {
        return run.clock().birth(sample);
    }
}
