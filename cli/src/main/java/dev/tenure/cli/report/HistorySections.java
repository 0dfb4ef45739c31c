package dev.tenure.cli.report;

import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.history.HistoryWords;
import dev.tenure.cli.report.Grid.Cell;
import dev.tenure.cli.report.Page.Section;
import java.util.List;

/** The sections that every history of collections has. */
final class HistorySections {
    private HistorySections() {}

    static Section causes(GcSummary history) {
        Grid causes = Grid.sortable("", "Event", "Cause", ">Count", ">Total", ">Longest");
        history.byCause()
                .forEach(group -> causes.row(
                        Cell.text(HistoryWords.name(group)),
                        Cell.text(group.cause()),
                        Cell.count(group.count()),
                        Cell.number(HistoryWords.duration(group.totalMillis()), group.totalMillis()),
                        Cell.number(HistoryWords.duration(group.maxMillis()), group.maxMillis())));
        Grid longest = Grid.fixed("", "The longest pauses", "Why");
        history.longest()
                .forEach(pause -> longest.row(
                        Cell.text(HistoryWords.title(pause.event())), Cell.text(String.join(" ", pause.reasons()))));
        List<Grid> grids = history.longest().isEmpty() ? List.of(causes) : List.of(causes, longest);
        return Section.tabled(
                "causes", "Pauses", "Pauses and their causes", "Measured, by the names that the JVM gives.", grids);
    }
}
