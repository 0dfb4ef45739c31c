package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.explain.CollectionFlow;
import dev.tenure.analysis.run.Pools;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Pool;
import dev.tenure.recording.event.Usage;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.trace.Curve;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A recording's timeline, with the model's beside it. */
final class RunTimeline {
    private static final int MOST_COLLECTIONS = 3_000;

    private final RecordedRun run;
    private final Pools pools;
    private final long origin;
    private final Timeline lines = new Timeline();

    RunTimeline(RecordedRun run) {
        this.run = run;
        pools = run.history().pools();
        origin = run.recording().originMillis();
    }

    /** @param model the simulated collections, on the clock that includes the agent's garbage; may be empty */
    Page.Section section(List<SimulatedCollection> model) {
        List<Collection> shown = Thinned.of(run.recording().collections(), MOST_COLLECTIONS, CollectionFlow.NOTABILITY);
        // The readings of each second would blur the teeth, so they are drawn only where collections are far apart.
        List<Usage> readings =
                Thinned.of(run.recording().usages(), MOST_COLLECTIONS, Comparator.comparingLong(Usage::millis));
        boolean sparse =
                shown.size() < readings.size() || !run.recording().start().followsSamples();
        int next = 0;
        for (Collection collection : shown) {
            for (; next < readings.size() && readings.get(next).millis() < collection.startMillis(); next++) {
                if (sparse || next == 0) {
                    measured(
                            (double) readings.get(next).millis(),
                            readings.get(next).pools());
                }
            }
            measured(collection);
        }
        readings.subList(next, readings.size()).forEach(usage -> measured((double) usage.millis(), usage.pools()));
        readings.stream()
                .filter(usage -> pools.metaspace(usage.pools()).used() > 0)
                .forEach(usage -> lines.metaspace()
                        .add(
                                (double) (usage.millis() - origin),
                                pools.metaspace(usage.pools()).used()));
        modelled(model);
        String about = model.isEmpty()
                ? "Measured."
                : "Solid lines are measured; dashed lines and rings are the model. The legend shows and hides them.";
        String thinned = shown.size() < run.recording().collections().size()
                ? " The longest pause in each stretch is drawn."
                : "";
        return Page.Section.drawn("timeline", "Timeline", "Timeline", about + thinned, lines.view(true));
    }

    private void measured(Collection collection) {
        double end = collection.startMillis() + collection.micros() / 1e3;
        if (collection.kind().isNumbered()) {
            measured((double) collection.startMillis(), collection.before());
            measured(end, collection.after());
        }
        if (collection.kind() != Collection.Kind.CONCURRENT_CYCLE) {
            lines.pause(
                    (double) (collection.startMillis() - origin),
                    collection.micros() / 1e3,
                    collection.kind() == Collection.Kind.FULL);
        }
    }

    private void measured(double uptime, List<Pool> readings) {
        if (!pools.areKnown(readings)) {
            return;
        }
        Spaces spaces = pools.spaces(readings);
        double at = uptime - origin;
        if (run.recording().start().followsSamples()) {
            lines.space("Eden", "eden").add(at, spaces.edenUsed());
            lines.space("Survivors", "survivor").add(at, spaces.survivorUsed());
            lines.space("Old", "old").add(at, spaces.oldUsed());
        } else {
            lines.space("Heap", "old").add(at, spaces.used());
        }
    }

    /** The model runs on bytes allocated, so each of its collections is drawn when the real run had got that far. */
    private void modelled(List<SimulatedCollection> model) {
        Curve wall = run.clock().wallMillis();
        Curve byAllBytes = new Curve(
                Arrays.stream(wall.clocks()).map(run.clock()::withAgent).toArray(), wall.values());
        Comparator<SimulatedCollection> notability = Comparator.comparing(
                        (SimulatedCollection one) -> one.kind() == SimulatedCollection.Kind.FULL)
                .thenComparingDouble(SimulatedCollection::pauseMillis);
        for (SimulatedCollection collection : Thinned.of(model, MOST_COLLECTIONS, notability)) {
            double at = byAllBytes.at(collection.clock()) - origin;
            for (Spaces spaces : List.of(collection.before(), collection.after())) {
                lines.modelSpace("Eden", "eden").add(at, spaces.edenUsed());
                lines.modelSpace("Survivors", "survivor").add(at, spaces.survivorUsed());
                lines.modelSpace("Old", "model").add(at, spaces.oldUsed());
            }
            lines.modelPause(at, collection.pauseMillis());
        }
    }
}
