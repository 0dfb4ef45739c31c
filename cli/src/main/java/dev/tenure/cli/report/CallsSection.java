package dev.tenure.cli.report;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.calls.Calls;
import dev.tenure.analysis.calls.MethodCalls;
import dev.tenure.analysis.calls.MethodCalls.Caller;
import dev.tenure.cli.report.Grid.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What {@code calls} finds. */
record CallsSection(Calls calls, boolean seesPromotion) {
    private static final int MOST_METHODS = 100;
    private static final int TREES = 3;
    private static final int LEVELS = 3;
    private static final Cell UNKNOWN = Cell.number("?", -1);

    Page.Section section() {
        List<MethodCalls> methods = calls.methods().stream()
                .sorted(Comparator.comparingLong(method -> -method.totalNanos()))
                .limit(MOST_METHODS)
                .toList();
        Grid table = Grid.sortable(
                "", "Method", ">Calls", ">Depth", ">Total", ">Median", ">99%", ">Allocated", ">A call", ">Promoted");
        for (MethodCalls method : methods) {
            MethodCalls.Times times = method.times();
            table.row(
                    Cell.code(method.method()),
                    Cell.count(method.calls()),
                    Cell.count(method.maxDepth()),
                    times == null ? UNKNOWN : nanos(method.totalNanos()),
                    times == null ? UNKNOWN : nanos(times.p50()),
                    times == null ? UNKNOWN : nanos(times.p99()),
                    Cell.bytes(method.allocated().bytes()),
                    Cell.bytes(Math.round(method.allocatedPerCall())),
                    seesPromotion ? Cell.bytes(method.promoted().bytes()) : UNKNOWN);
        }
        List<Grid> grids = new ArrayList<>(List.of(table));
        methods.stream()
                .filter(method -> !method.callers().isEmpty())
                .limit(TREES)
                .forEach(method -> {
                    Grid tree = Grid.fixed("Callers of " + method.method(), "Caller", ">Calls", ">Time", ">Allocated");
                    addCallers(tree, method.callers(), 0);
                    grids.add(tree);
                });
        String about = "Counts and depths are measured. Times and bytes are estimated, and include callees.";
        return Page.Section.tabled("calls", "Calls", "Calls", about, grids);
    }

    private static void addCallers(Grid tree, List<Caller> callers, int level) {
        for (Caller caller : level == LEVELS ? List.<Caller>of() : callers) {
            tree.row(
                    Cell.code("  ".repeat(level) + caller.frame()),
                    Cell.number(Units.percent(caller.callShare()), caller.callShare()),
                    Cell.number(Units.percent(caller.timeShare()), caller.timeShare()),
                    Cell.bytes(caller.allocatedBytes()));
            addCallers(tree, caller.callers(), level + 1);
        }
    }

    private static Cell nanos(long nanos) {
        return Cell.number(Units.nanos(nanos), (double) nanos);
    }
}
