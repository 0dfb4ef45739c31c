package dev.tenure.analysis.explain;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.explain.CollectionWalk.Mover;
import dev.tenure.recording.event.Collection;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Spaces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collection whose spaces were measured, with the bytes that it moved to old shared out among rules and lines.
 *
 * @param shares one for each rule that moved a sample, or a single one without a rule if no sample moved
 */
public record CollectionFlow(CollectionWalk walk, Spaces before, Spaces after, List<Share> shares) {
    /** Which collection to keep when there are too many to show: a full one, then a young one, then the longest. */
    public static final Comparator<Collection> NOTABILITY = Comparator.comparing(
                    (Collection one) -> one.kind() == Collection.Kind.FULL)
            .thenComparing(one -> one.kind().isNumbered())
            .thenComparingLong(Collection::micros);

    private static final int MOST_SOURCES = 3;

    /** The bytes that one rule moved, with the largest of their sources first. */
    public record Share(@Nullable PromotionRule rule, long bytes, List<Source> sources) {}

    /** The bytes of one line that moved at one age. */
    public record Source(Frame caller, int age, long bytes) {}

    /** The most notable collections from all through the run, up to an even limit. */
    public static List<CollectionFlow> notable(RecordedRun run, int limit) {
        List<Collection> measured = run.recording().collections().stream()
                .filter(one -> one.kind().isNumbered() && one.number() > 0)
                .filter(one -> run.history().before(one.number()) != null
                        && run.history().after(one.number()) != null)
                .toList();
        List<Integer> numbers = Thinned.of(measured, limit, NOTABILITY).stream()
                .map(Collection::number)
                .toList();
        return CollectionWalk.of(run, numbers).stream().map(CollectionFlow::of).toList();
    }

    private static CollectionFlow of(CollectionWalk walk) {
        Spaces before = Objects.requireNonNull(walk.before());
        Spaces after = Objects.requireNonNull(walk.after());
        long leftYoung = before.edenUsed() + before.survivorUsed() - after.edenUsed() - after.survivorUsed();
        return new CollectionFlow(walk, before, after, shares(walk, leftYoung));
    }

    /**
     * A young collection's promotion is measured, and the samples only share it out. For a mixed or full collection the
     * samples give the total too, which cannot be more than what left the young generation.
     */
    private static List<Share> shares(CollectionWalk walk, long leftYoung) {
        long sampled = bytes(walk.movers());
        long total =
                walk.collection().kind() == Collection.Kind.YOUNG ? walk.promotedBytes() : Math.min(sampled, leftYoung);
        if (sampled == 0) {
            return List.of(new Share(null, total, List.of()));
        }
        double scale = (double) total / sampled;
        List<Share> shares = new ArrayList<>();
        for (PromotionRule rule : PromotionRule.values()) {
            List<Mover> movers =
                    walk.movers().stream().filter(mover -> mover.rule() == rule).toList();
            if (!movers.isEmpty()) {
                List<Source> sources = movers.stream()
                        .limit(MOST_SOURCES)
                        .map(mover -> new Source(
                                mover.caller(),
                                mover.age(),
                                Math.round(scale * mover.bytes().bytes())))
                        .toList();
                shares.add(new Share(rule, Math.round(scale * bytes(movers)), sources));
            }
        }
        return List.copyOf(shares);
    }

    private static long bytes(List<Mover> movers) {
        return movers.stream().mapToLong(mover -> mover.bytes().bytes()).sum();
    }
}
