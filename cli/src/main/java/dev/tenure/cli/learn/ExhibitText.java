package dev.tenure.cli.learn;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Words;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.lab.bench.Exhibit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What Tenure's own instruments showed of an experiment. */
final class ExhibitText {
    /** Longer code is better read with the frames command. */
    private static final int MOST_INSTRUCTIONS = 8;

    private final Text text;

    ExhibitText(Text text) {
        this.text = text;
    }

    void write(List<Exhibit> exhibits) {
        List<MethodFrame> frames = new ArrayList<>();
        for (Exhibit exhibit : exhibits) {
            if (exhibit instanceof Exhibit.Replay replay) {
                HeapDrawing.write(replay, text);
            } else if (exhibit instanceof Exhibit.Eliminations eliminations) {
                eliminations(eliminations.sites());
            } else if (exhibit instanceof Exhibit.StackFrame shown
                    && frames.stream()
                            .noneMatch(
                                    frame -> frame.name().equals(shown.frame().name()))) {
                frames.add(shown.frame());
            }
        }
        if (!frames.isEmpty()) {
            frames(frames);
        }
    }

    private void eliminations(List<Exhibit.Elimination> sites) {
        Table table = new Table("Site", "Type", ">On the heap", ">Eliminated", ">+/-");
        for (Exhibit.Elimination site : sites) {
            table.row(
                    site.site().replace("dev.tenure.demo.lab.", ""),
                    Words.briefType(site.type()),
                    Units.bytes(site.allocatedBytes()),
                    Units.bytes(site.eliminatedBytes()),
                    Units.bytes(site.marginBytes()));
        }
        text.paragraph("Estimated by the agent, warm-up included ('tenure sites --by eliminated'):")
                .table(table);
    }

    private void frames(List<MethodFrame> frames) {
        Table table = new Table("Method", ">Slots", ">Operands", ">Frame", "Variables, by slot");
        for (MethodFrame frame : frames) {
            String locals = frame.locals().stream()
                    .limit(6)
                    .map(local -> local.slot() + " " + local.name())
                    .collect(Collectors.joining(", ", "", frame.locals().size() > 6 ? ", ..." : ""));
            table.row(frame.name(), frame.localSlots(), frame.operandSlots(), Units.bytes(frame.frameBytes()), locals);
        }
        text.paragraph("From the class file ('tenure frames'):").table(table);
        if (frames.size() == 1 && frames.get(0).instructions().size() <= MOST_INSTRUCTIONS) {
            Table code = new Table("Instruction", "Operand stack after it");
            frames.get(0).instructions().forEach(step -> code.row(step.text(), String.join(" ", step.operands())));
            text.gap().table(code);
        }
    }
}
