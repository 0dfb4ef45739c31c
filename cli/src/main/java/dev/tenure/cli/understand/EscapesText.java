package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.site.Escapes;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The part of {@code sites --by eliminated} that goes by caller. */
final class EscapesText {
    private static final int CALLERS = 4;

    private EscapesText() {}

    record CallerJson(String caller, double eliminatedShare, long eliminatedBytes, long allocatedBytes) {}

    record Json(String site, String type, long eliminatedBytes, long missedBytes, List<CallerJson> callers) {
        static Json of(Escapes.Allocation allocation) {
            return new Json(
                    allocation.frame().toString(),
                    allocation.type(),
                    allocation.eliminatedBytes(),
                    allocation.missedBytes(),
                    allocation.callers().stream()
                            .map(caller -> new CallerJson(
                                    caller.frame().toString(),
                                    caller.eliminatedShare(),
                                    caller.eliminatedBytes(),
                                    caller.allocatedBytes()))
                            .toList());
        }
    }

    static void write(Text text, List<Escapes.Allocation> ranked, int top) {
        List<Escapes.Allocation> shown = ranked.stream().limit(Math.max(0, top)).toList();
        section(text, "Removed in some callers but not in others, the most left behind first", shown, true);
        section(text, "The others, by caller", shown, false);
        if (!shown.isEmpty()) {
            text.paragraph(
                    "An object escapes if it is stored, or passed to a method that is not inlined. What ran before"
                            + " C2 compiled it counts as allocated.");
        }
    }

    private static void section(Text text, String title, List<Escapes.Allocation> all, boolean missed) {
        List<Escapes.Allocation> allocations =
                all.stream().filter(each -> (each.missedBytes() > 0) == missed).toList();
        Table table = new Table(">Removed", ">Eliminated", ">Allocated", "Allocation, and its callers");
        for (Escapes.Allocation allocation : allocations) {
            table.row("", "", "", Words.briefType(allocation.type()) + " at " + Words.brief(allocation.frame()));
            List<Escapes.Caller> callers = allocation.callers();
            Escapes.Caller worst = Collections.max(callers, Comparator.comparingLong(Escapes.Caller::allocatedBytes));
            for (int i = 0; i < callers.size(); i++) {
                Escapes.Caller caller = callers.get(i);
                if (i < CALLERS || caller.equals(worst)) {
                    table.row(
                            Units.percent(caller.eliminatedShare()),
                            Units.bytes(caller.eliminatedBytes()),
                            Units.bytes(caller.allocatedBytes()),
                            "  from " + Words.brief(caller.frame()));
                }
            }
        }
        if (!allocations.isEmpty()) {
            text.heading(title).table(table);
        }
    }
}
