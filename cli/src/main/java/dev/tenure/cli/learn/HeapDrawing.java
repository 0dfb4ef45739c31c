package dev.tenure.cli.learn;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.lab.bench.Exhibit;
import dev.tenure.lab.bench.Exhibit.Step;
import dev.tenure.simulator.Spaces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws eden, the two survivor spaces and old after each collection: the JVM's above the simulator's. */
final class HeapDrawing {
    /** Collections that differ by less, and promote nothing, are drawn once. */
    private static final long UNCHANGED_BYTES = 96 * 1024;

    private final Table table = new Table("GC", "", "", "Eden", "From   To", "Old", ">Eden", ">From", ">Old", "Rule");

    private HeapDrawing() {}

    static void write(Exhibit.Replay replay, Text text) {
        HeapDrawing drawing = new HeapDrawing();
        List<Step> real = replay.real().stream().filter(Step::isCollection).toList();
        List<Step> model = replay.model().stream().filter(Step::isCollection).toList();
        int count = Math.max(real.size(), model.size());
        drawing.pair("", before(replay.real()), before(replay.model()));
        int first = 0;
        for (int next = 1; next <= count; next++) {
            if (next == count || !repeats(real, first, next) || !repeats(model, first, next)) {
                String numbers = next - first == 1 ? "" + next : (first + 1) + "-" + next;
                drawing.pair(numbers, at(real, next - 1), at(model, next - 1));
                first = next;
            }
        }
        drawing.pair("", end(replay.real()), end(replay.model()));
        String note = replay.note() == null ? "" : " " + replay.note();
        text.paragraph("The heap with " + replay.title() + ": measured in the JVM, predicted by the model." + note)
                .table(drawing.table);
    }

    private static @Nullable Step before(List<Step> steps) {
        return steps.stream()
                .filter(step -> step.kind().equals(Step.BEFORE))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Step end(List<Step> steps) {
        return steps.isEmpty() || steps.get(steps.size() - 1).isCollection() ? null : steps.get(steps.size() - 1);
    }

    private static @Nullable Step at(List<Step> steps, int index) {
        return index < steps.size() ? steps.get(index) : null;
    }

    private static boolean repeats(List<Step> steps, int first, int next) {
        Step one = at(steps, first);
        Step other = at(steps, next);
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.kind().equals(other.kind())
                && one.rules().equals(other.rules())
                && Math.abs(one.heap().used() - other.heap().used()) < UNCHANGED_BYTES
                && Math.abs(one.heap().oldUsed() - other.heap().oldUsed()) < UNCHANGED_BYTES;
    }

    private void pair(String label, @Nullable Step real, @Nullable Step model) {
        if (real != null) {
            row(label, "JVM", real);
        }
        if (model != null) {
            row(real == null ? label : "", "model", model);
        }
    }

    private void row(String label, String source, Step step) {
        Spaces heap = step.heap();
        table.row(
                label,
                source,
                step.kind(),
                bar(heap.edenUsed(), heap.edenCapacity(), 7),
                bar(heap.survivorUsed(), heap.survivorCapacity(), 4) + " " + bar(0, 1, 4),
                bar(heap.oldUsed(), heap.oldCapacity(), 8),
                Units.bytes(heap.edenUsed()),
                Units.bytes(heap.survivorUsed()),
                Units.bytes(heap.oldUsed()),
                step.rules().isEmpty() ? "" : step.rules().get(0));
    }

    /** Anything over a fiftieth of the space shows. */
    private static String bar(long used, long capacity, int width) {
        double share = (double) used / Math.max(1, Math.max(used, capacity));
        int filled = (int) Math.max(share > 0.02 ? 1 : 0, Math.round(share * width));
        return "[" + "#".repeat(filled) + ".".repeat(width - filled) + "]";
    }
}
