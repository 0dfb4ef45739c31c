package dev.tenure.cli.objects;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.inspector.frames.MethodFrame.Instruction;
import dev.tenure.inspector.frames.MethodFrame.Local;
import dev.tenure.inspector.frames.MethodFrame.StaleSlot;
import dev.tenure.inspector.frames.StackModel;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Frames as text.
 *
 * @param xss the size of the stack, in words
 */
record FramesText(Text text, String className, StackModel stack, String xss) {
    void summary(List<MethodFrame> frames) {
        text.paragraph(className + " has " + Units.count(frames.size(), "method") + " with code. Depth is how many "
                        + "interpreted frames of each fit in " + xss + ", predicted within 5%.")
                .gap();
        Table table = new Table("Method", ">Locals", ">Operands", ">Calls", ">Frame", ">Depth", "");
        for (MethodFrame frame : frames) {
            table.row(
                    frame.signature(),
                    frame.localSlots(),
                    frame.operandSlots(),
                    frame.calls().size(),
                    frame.frameBytes() + " B",
                    Units.count(frame.maxDepth()),
                    frame.recursive() ? "recursive" : "");
        }
        text.table(table);
        staleSlots(frames);
    }

    void detail(MethodFrame frame) {
        text.paragraph(className + "." + frame.signature() + " has " + Units.count(frame.localSlots(), "local slot")
                + " and an operand stack of " + frame.operandSlots() + ". Its interpreted frame takes "
                + frame.frameBytes() + " bytes, so with " + xss + (frame.recursive() ? " it can" : " it could")
                + " recurse " + Units.count(frame.maxDepth()) + " deep (predicted, within 5%).");
        staleSlots(List.of(frame));

        Table locals = new Table(">Slot", "Variable", "Type", "Lines", "");
        for (Local local : frame.locals()) {
            locals.row(
                    local.slot() + (local.slots() == 2 ? "-" + (local.slot() + 1) : ""),
                    Objects.requireNonNullElse(local.name(), "(unnamed)"),
                    local.type(),
                    line(local.fromLine()) + (local.toLine() == null ? "" : "-" + local.toLine()),
                    local.reused() ? "reuses the slot" : "");
        }
        section(frame.locals(), locals);

        Table calls = new Table(">Line", "Call", "Target");
        frame.calls().forEach(call -> calls.row(line(call.line()), call.kind(), call.target()));
        section(frame.calls(), calls);

        Table constants = new Table(">Entry", "Kind", "Constant");
        frame.constants().forEach(entry -> constants.row("#" + entry.index(), entry.kind(), entry.value()));
        section(frame.constants(), constants);

        Table code = new Table(">Step", ">Line", "Instruction", "Operand stack after it");
        for (int step = 0; step < frame.instructions().size(); step++) {
            Instruction instruction = frame.instructions().get(step);
            // A table would cut the beginning, which says the most here. The constants are listed in full above.
            String shown = instruction.text().replaceAll("(?<= )([a-z]\\w*\\.)+(?=[A-Z])", "");
            shown = shown.length() > 56 ? shown.substring(0, 53) + "..." : shown;
            code.row(step, line(instruction.line()), shown, top(instruction.operands()));
        }
        section(frame.instructions(), code);
    }

    void caveat() {
        text.paragraph("Measured on JDK " + stack.javaVersion() + ": a frame takes " + stack.fixedBytes()
                + " bytes, and 8 more for each local slot and waiting operand; " + Units.bytes(stack.usableBytes())
                + " of the stack are for frames. Compiled frames are usually smaller.");
    }

    private void staleSlots(List<MethodFrame> frames) {
        if (frames.stream().allMatch(frame -> frame.staleSlots().isEmpty())) {
            return;
        }
        text.heading("Stale slots");
        for (MethodFrame frame : frames) {
            for (StaleSlot stale : frame.staleSlots()) {
                text.bullet(frame.name() + ": slot " + stale.slot()
                        + (stale.name() == null ? "" : " (" + stale.name() + ")")
                        + (stale.storedAtLine() == null ? "" : ", set at line " + stale.storedAtLine() + ",")
                        + (stale.outOfScope() ? " is out of scope" : " is never read again")
                        + (stale.heldAtLine() == null ? "" : " at line " + stale.heldAtLine())
                        + ", but still keeps its object alive.");
            }
        }
        text.paragraph("That holds while the method is interpreted. If the object is large and the method runs long, "
                + "set the variable to null, or move its block into a method.");
    }

    private static String top(List<String> operands) {
        int hidden = Math.max(0, operands.size() - 4);
        return (hidden == 0 ? "" : "(" + hidden + ") ") + String.join(" ", operands.subList(hidden, operands.size()));
    }

    private void section(List<?> rows, Table table) {
        if (!rows.isEmpty()) {
            text.gap().table(table);
        }
    }

    private static String line(@Nullable Integer line) {
        return line == null ? "" : line.toString();
    }
}
