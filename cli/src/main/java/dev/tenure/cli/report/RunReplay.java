package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.CollectionFlow;
import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.analysis.run.Recording;
import dev.tenure.cli.history.HistoryWords;
import dev.tenure.cli.report.Replay.Move;
import dev.tenure.cli.report.Replay.Space;
import dev.tenure.cli.report.Replay.Step;
import dev.tenure.cli.understand.Words;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.Spaces;
import java.util.List;
import java.util.Locale;

/** A recording's collections as steps of the replay. */
final class RunReplay {
    private RunReplay() {}

    static Replay of(RecordedRun run) {
        Recording recording = run.recording();
        return new Replay(
                recording.isG1() ? recording.flag("G1HeapRegionSize", 0) : 0,
                CollectionFlow.notable(run, Replay.MOST_STEPS).stream()
                        .map(flow -> step(recording, flow))
                        .toList());
    }

    private static Step step(Recording recording, CollectionFlow flow) {
        CollectionWalk walk = flow.walk();
        Collection collection = walk.collection();
        Spaces before = flow.before();
        Spaces after = flow.after();
        String title = "Collection " + collection.number() + ": "
                + collection.kind().name().toLowerCase(Locale.ROOT)
                + ", " + (walk.census() ? "census" : collection.cause()) + ", "
                + Units.millis(collection.micros() / 1e3)
                + ", at "
                + Units.millis((double) (collection.startMillis() - recording.originMillis()));
        boolean full = collection.kind() == Collection.Kind.FULL;
        return Step.of(
                title,
                full ? "" : HistoryWords.ages(walk.threshold(), collection.ageTable()),
                before.edenCapacity() + before.survivorCapacity() + before.oldCapacity(),
                new Space(before.edenUsed(), after.edenUsed(), before.edenCapacity()),
                new Space(before.survivorUsed(), after.survivorUsed(), after.survivorCapacity()),
                new Space(before.oldUsed(), after.oldUsed(), after.oldCapacity()),
                null,
                flow.shares().stream().map(RunReplay::move).toList());
    }

    private static Move move(CollectionFlow.Share share) {
        List<String> sources = share.sources().stream()
                .map(source -> Units.bytes(source.bytes()) + " from " + Words.brief(source.caller()) + ", at age "
                        + source.age())
                .toList();
        return Move.promotion(
                share.rule(),
                share.bytes(),
                sources.isEmpty() ? List.of("No sample was among these objects.") : sources);
    }
}
