package dev.tenure.analysis.jfr;

import dev.tenure.analysis.diagnosis.Floor;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.analysis.run.Symbols;
import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** JFR keeps a few hundred samples of objects that have not died, spread evenly over all that was allocated. */
public final class OldObjects {
    /**
     * The samples of one site.
     *
     * @param stack empty unless JFR ran with its profile setting
     * @param share of the samples that are counted
     */
    public record Group(SiteIndex.Key key, List<Frame> stack, int samples, double share) {}

    private record Sample(long bornNanos, String type, List<Frame> stack) {}

    /** Each dump of a recording reports its samples again, so only the last dump's count. */
    private final Map<Long, List<Sample>> byDump = new HashMap<>();

    private final JfrStacks namer = new JfrStacks();

    OldObjects() {}

    void subscribe(EventStream events) {
        events.onFlush(namer::trim);
        events.onEvent("jdk.OldObjectSample", this::add);
    }

    private void add(RecordedEvent event) {
        byDump.computeIfAbsent(JfrCollections.nanos(event.getStartTime()), dump -> new ArrayList<>())
                .add(new Sample(
                        JfrCollections.nanos(event.getInstant("allocationTime")),
                        event.getValue("object") == null ? "unknown" : namer.typeName(event.getClass("object.type")),
                        namer.frames(event.getStackTrace())));
    }

    /**
     * Those that were allocated after the first third of the time, which is left to start-up, and then outlived a
     * collection of old. The most samples come first.
     */
    List<Group> outliving(List<Floor> floors, long startNanos) {
        if (floors.isEmpty() || byDump.isEmpty()) {
            return List.of();
        }
        double until = floors.get(floors.size() - 1).atMillis();
        List<Sample> counted =
                byDump.entrySet().stream().max(Map.Entry.comparingByKey()).orElseThrow().getValue().stream()
                        .filter(sample -> {
                            double born = (sample.bornNanos() - startNanos) / 1e6;
                            return born >= until / 3 && born < until;
                        })
                        .toList();
        Map<SiteIndex.Key, List<Sample>> bySite = new LinkedHashMap<>();
        counted.forEach(sample -> bySite.computeIfAbsent(
                        SiteIndex.Key.of(Symbols.spell(sample.type()), sample.stack()), key -> new ArrayList<>())
                .add(sample));
        return bySite.entrySet().stream()
                .map(site -> new Group(
                        site.getKey(),
                        site.getValue().get(0).stack(),
                        site.getValue().size(),
                        (double) site.getValue().size() / counted.size()))
                .sorted(Comparator.comparingInt(Group::samples).reversed())
                .toList();
    }
}
