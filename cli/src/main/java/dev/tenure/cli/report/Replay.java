package dev.tenure.cli.report;

import dev.tenure.simulator.PromotionRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The collections that {@code replay.js} steps through.
 *
 * @param regionBytes 0 where the heap has no regions
 */
record Replay(long regionBytes, List<Step> steps) {
    static final int MOST_STEPS = 400;

    record Space(long before, long after, long capacity) {
        long freed() {
            return before - after;
        }
    }

    /** @param sites where most of the bytes come from */
    record Move(String from, String to, @Nullable PromotionRule rule, String why, long bytes, List<String> sites) {
        static Move promotion(@Nullable PromotionRule rule, long bytes, List<String> sites) {
            String why = rule == null ? "Into old" : "Into old by " + rule + ". " + rule.sentence();
            return new Move("young", "old", rule, why, bytes, sites);
        }
    }

    record Step(String title, String ages, long heapBytes, Map<String, Space> spaces, List<Move> moves) {
        /** What did not stay young, and was not promoted, died. */
        static Step of(
                String title,
                String ages,
                long heapBytes,
                Space eden,
                Space survivor,
                Space old,
                @Nullable Space humongous,
                List<Move> promotions) {
            Map<String, Space> spaces = new LinkedHashMap<>();
            spaces.put("eden", eden);
            spaces.put("survivor", survivor);
            spaces.put("old", old);
            long promoted = promotions.stream().mapToLong(Move::bytes).sum();
            List<Move> moves = new ArrayList<>();
            moves.add(move("young", "dead", "Died young", eden.freed() + survivor.freed() - promoted));
            moves.add(move("young", "survivor", "Copied to survivor space, one collection older", survivor.after()));
            moves.addAll(promotions);
            moves.add(move("old", "dead", "Freed in old", old.freed() + promoted));
            if (humongous != null) {
                spaces.put("humongous", humongous);
                moves.add(move("humongous", "dead", "Humongous objects freed", humongous.freed()));
            }
            moves.removeIf(move -> move.bytes() <= 0);
            return new Step(title, ages, heapBytes, spaces, moves);
        }

        private static Move move(String from, String to, String why, long bytes) {
            return new Move(from, to, null, why, bytes, List.of());
        }
    }

    Page.Section section(long collections, String basis) {
        String which = collections > MOST_STEPS
                ? " These are " + steps.size() + " collections from all through the run: the full ones and the longest."
                : "";
        return Page.Section.drawn("replay", "Replay", "Collections, one by one", basis + which, this);
    }
}
