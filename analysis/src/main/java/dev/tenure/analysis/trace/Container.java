package dev.tenure.analysis.trace;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A list or hash table that grew to a humongous array of references.
 *
 * @param array the sample of its last array, which took over the elements of those that it outgrew
 * @param birth that array's
 */
record Container(int array, int site, long birth, long bytes, boolean foundDead) {
    /** The JDK's collections grow by half or more. */
    private static final double LEAST_GROWTH = 1.4;

    private static final int SLOT_BYTES = 4;

    private record Maker(int site, int thread) {}

    /** By birth. */
    static List<Container> all(RecordedRun run, int[] samplesByBirth) {
        SampleTable samples = run.recording().samples();
        List<Container> containers = new ArrayList<>();
        Map<Maker, Container> latest = new HashMap<>();
        for (int sample : samplesByBirth) {
            if (samples.isHumongous(sample) && !run.recording().symbols().isPrimitiveArray(samples.type(sample))) {
                Container next = new Container(
                        sample,
                        run.sites().of(sample),
                        run.clock().birth(sample),
                        samples.size(sample),
                        samples.deadBy(sample) != SampleTable.NEVER);
                Container former = latest.put(new Maker(next.site(), samples.thread(sample)), next);
                if (former != null && next.bytes() < LEAST_GROWTH * former.bytes()) {
                    containers.add(former);
                }
            }
        }
        containers.addAll(latest.values());
        containers.sort(Comparator.comparingLong(Container::birth));
        return containers;
    }

    /** Those of the sites whose containers are known to die. A table that lives for good must keep its elements. */
    static List<Container> ofMortalSites(List<Container> all) {
        return ofSites(all, ofSite -> ofSite.stream().anyMatch(Container::foundDead));
    }

    /** With those of the sites that make one after another, which may be as mortal although no marking told. */
    static List<Container> ofMortalOrRepeatingSites(List<Container> all) {
        return ofSites(all, ofSite -> ofSite.size() > 1 || ofSite.get(0).foundDead());
    }

    private static List<Container> ofSites(List<Container> all, Predicate<List<Container>> wanted) {
        Map<Integer, List<Container>> bySite =
                new HashMap<>(all.stream().collect(Collectors.groupingBy(Container::site)));
        bySite.values().removeIf(wanted.negate());
        return all.stream().filter(one -> bySite.containsKey(one.site())).toList();
    }

    double slots() {
        return (double) bytes / SLOT_BYTES;
    }
}
