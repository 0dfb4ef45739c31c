package dev.tenure.cli.predict;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Caveats;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences that {@code whatif} and {@code tune} share. */
final class Remarks {
    private static final List<Integer> MODELLED_JDKS = List.of(8, 11, 17, 21, 25);

    private Remarks() {}

    /** Such as "Serial on JDK 17, heap 256 MB, eden 68 MB, survivors 8.5 MB each, old 171 MB". */
    static String heap(Settings settings) {
        HeapSizes sizes = settings.sizes();
        String start = settings.collector() + " on JDK " + settings.jdk() + ", heap "
                + span(sizes.initialHeap(), sizes.maxHeap());
        if (settings.collector() == Collector.G1) {
            return start + ", young " + span(sizes.minYoung(), sizes.maxYoung()) + ", regions "
                    + Units.bytes(sizes.regionBytes());
        }
        long survivor = settings.collector() == Collector.PARALLEL ? sizes.initialSurvivor() : sizes.maxSurvivor();
        return start + ", eden " + span(sizes.initialEden(), sizes.maxEden()) + ", survivors "
                + span(sizes.initialSurvivor(), survivor) + " each, old " + span(sizes.initialOld(), sizes.maxOld());
    }

    static List<String> of(Caveats caveats, Settings settings) {
        List<String> notes = new ArrayList<>();
        if (!MODELLED_JDKS.contains(settings.jdk())) {
            notes.add("The models follow JDK 8, 11, 17, 21 and 25. The collectors of JDK " + settings.jdk()
                    + " may differ, so check this with --verify.");
        }
        if (!settings.unmodelledFlags().isEmpty()) {
            notes.add("The model ignores " + String.join(" ", settings.unmodelledFlags()) + ".");
        }
        if (!settings.idleFlags().isEmpty()) {
            notes.add(settings.collector() + " ignores " + String.join(" ", settings.idleFlags()) + ".");
        }
        if (settings.sizes().maxHeap() > settings.machine().memoryBytes()) {
            notes.add("This heap is larger than the machine's "
                    + Units.bytes(settings.machine().memoryBytes())
                    + ", so the process may be killed before it fills.");
        }
        if (settings.youngIsCut()) {
            notes.add("Young is given the whole heap, so the JVM cuts it down and leaves next to no old generation."
                    + " Raise -Xmx too.");
        }
        if (caveats.liveSetGrowing()) {
            notes.add((caveats.growthInDoubt()
                            ? "Old was filling, and the recording does not show whether with garbage. If the live set"
                                    + " was still growing,"
                            : "The live set was still growing, so")
                    + " this holds only for a run of this length ("
                    + Units.millis((double) caveats.runMillis()) + ").");
        }
        if (caveats.cutShort()) {
            notes.add("The recording was cut short, and the prediction covers only the part that it holds.");
        }
        if (caveats.startedLate()) {
            notes.add("The recording began in a running JVM. What its heap then held belongs to no line, and when that"
                    + " dies is inferred from old's size.");
        }
        if (caveats.censuses() > 0) {
            notes.add("The agent asked for " + Units.count(caveats.censuses(), "old collection")
                    + " for its census. The model leaves those out.");
        }
        if (!caveats.disagreements().isEmpty()) {
            notes.add("The model misses the recorded run's "
                    + caveats.disagreements().stream().map(Object::toString).collect(Collectors.joining(" and "))
                    + " by more than usual, so check this with --verify.");
        }
        if (caveats.censusWouldHelp()) {
            notes.add("The range is wide because the recording saw few deaths in old. 'tenure record --census' has old"
                    + " collected now and then, which shows them.");
        }
        return notes;
    }

    private static String span(long from, long to) {
        return from == to ? Units.bytes(to) : Units.bytes(from) + " to " + Units.bytes(to);
    }
}
