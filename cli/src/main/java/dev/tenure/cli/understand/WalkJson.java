package dev.tenure.cli.understand;

import dev.tenure.analysis.explain.CollectionWalk;
import dev.tenure.recording.event.Collection;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Spaces;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code explain --gc}. */
record WalkJson(
        int number,
        String kind,
        String cause,
        long startMillis,
        double pauseMillis,
        @Nullable Spaces before,
        @Nullable Spaces after,
        @Nullable Integer threshold,
        long[] ageTable,
        @Nullable Long promotedBytes,
        List<Moved> promoted,
        List<Rule> rules,
        @Nullable List<Rule> modelRules) {

    record Moved(String caller, PromotionRule rule, int age, long bytes, long margin) {}

    static WalkJson of(CollectionWalk walk, @Nullable SimulatedCollection modelled) {
        Collection collection = walk.collection();
        return new WalkJson(
                collection.number(),
                collection.kind().name().toLowerCase(Locale.ROOT),
                collection.cause(),
                collection.startMillis(),
                collection.micros() / 1e3,
                walk.before(),
                walk.after(),
                walk.threshold() < 0 ? null : walk.threshold(),
                collection.ageTable(),
                collection.kind() == Collection.Kind.YOUNG ? walk.promotedBytes() : null,
                walk.movers().stream()
                        .map(mover -> new Moved(
                                mover.caller().toString(),
                                mover.rule(),
                                mover.age(),
                                mover.bytes().bytes(),
                                mover.bytes().margin()))
                        .toList(),
                walk.rules(),
                modelled == null ? null : modelled.rules());
    }
}
