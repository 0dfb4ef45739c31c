package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.analysis.run.Recording;
import dev.tenure.cli.log.LogWords;
import dev.tenure.cli.report.Replay.Move;
import dev.tenure.cli.report.Replay.Space;
import dev.tenure.cli.report.Replay.Step;
import dev.tenure.cli.understand.Words;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Spaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A recording's collections as steps of the replay. */
final class RunReplay {
    private static final int MOVERS = 3;

    private RunReplay() {}

    static Replay of(RecordedRun run) {
        Recording recording = run.recording();
        List<Collection> known = recording.collections().stream()
                .filter(one -> one.kind().isNumbered() && one.number() > 0)
                .filter(one -> run.history().before(one.number()) != null
                        && run.history().after(one.number()) != null)
                .toList();
        List<Integer> numbers = Thinned.of(known, Replay.MOST_STEPS, RunTimeline.NOTABILITY).stream()
                .map(Collection::number)
                .toList();
        return new Replay(
                recording.isG1() ? recording.flag("G1HeapRegionSize", 0) : 0,
                CollectionWalk.of(run, numbers).stream()
                        .map(walk -> step(recording, walk))
                        .toList());
    }

    private static Step step(Recording recording, CollectionWalk walk) {
        Collection collection = walk.collection();
        Spaces before = Objects.requireNonNull(walk.before());
        Spaces after = Objects.requireNonNull(walk.after());
        String title = "Collection " + collection.number() + ": "
                + collection.kind().name().toLowerCase(Locale.ROOT)
                + ", " + (walk.census() ? "census" : collection.cause()) + ", "
                + Units.millis(collection.micros() / 1e3)
                + ", at "
                + Units.millis((double) (collection.startMillis() - recording.originMillis()));
        boolean full = collection.kind() == Collection.Kind.FULL;
        return Step.of(
                title,
                full ? "" : LogWords.ages(walk.threshold(), collection.ageTable()),
                before.edenCapacity() + before.survivorCapacity() + before.oldCapacity(),
                new Space(before.edenUsed(), after.edenUsed(), before.edenCapacity()),
                new Space(before.survivorUsed(), after.survivorUsed(), after.survivorCapacity()),
                new Space(before.oldUsed(), after.oldUsed(), after.oldCapacity()),
                null,
                promotions(walk, before.edenUsed() + before.survivorUsed() - after.edenUsed() - after.survivorUsed()));
    }

    /** The samples share out what a young collection was measured to promote. Of the others only they can tell. */
    private static List<Move> promotions(CollectionWalk walk, long leftYoung) {
        long sampled =
                walk.movers().stream().mapToLong(mover -> mover.bytes().bytes()).sum();
        long total =
                walk.collection().kind() == Collection.Kind.YOUNG ? walk.promotedBytes() : Math.min(sampled, leftYoung);
        if (sampled == 0) {
            return List.of(Move.promotion(null, total, List.of("No sample was among these objects.")));
        }
        double scale = (double) total / sampled;
        List<Move> moves = new ArrayList<>();
        for (PromotionRule rule : PromotionRule.values()) {
            List<CollectionWalk.Mover> movers =
                    walk.movers().stream().filter(mover -> mover.rule() == rule).toList();
            moves.add(Move.promotion(
                    rule,
                    Math.round(scale
                            * movers.stream()
                                    .mapToLong(mover -> mover.bytes().bytes())
                                    .sum()),
                    movers.stream()
                            .limit(MOVERS)
                            .map(mover ->
                                    Units.bytes(Math.round(scale * mover.bytes().bytes())) + " from "
                                            + Words.brief(mover.caller()) + ", at age " + mover.age())
                            .toList()));
        }
        return moves;
    }
}
