package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.cli.leaks.LeakWords;
import dev.tenure.cli.report.Grid.Cell;
import java.util.ArrayList;
import java.util.List;

/** What {@code leaks} finds. */
record LeaksSection(RecordedRun run, Leaks leaks) {
    private static final int MOST = 10;

    boolean found() {
        return leaks.verdict() == Verdict.LEAK;
    }

    String verdict() {
        return LeakWords.verdict(
                leaks, run.recording().durationMillis(), run.recording().start().followsSamples());
    }

    Page.Section section() {
        List<Grid> grids = new ArrayList<>();
        add(grids, "Suspects", Verdict.LEAK);
        add(grids, "Unproven", Verdict.NOT_ENOUGH_EVIDENCE);
        add(grids, "Not leaks", Verdict.NO_LEAK);
        return Page.Section.tabled("leaks", "Leaks", "Leaks", verdict(), grids);
    }

    private void add(List<Grid> grids, String caption, Verdict verdict) {
        Grid grid = Grid.fixed(caption, "What", "Evidence");
        leaks.with(verdict).stream()
                .filter(finding -> finding.reason() != Finding.Reason.GARBAGE)
                .limit(MOST)
                .forEach(finding -> grid.row(Cell.code(LeakWords.what(finding)), Cell.text(LeakWords.why(finding))));
        if (!grid.rows().isEmpty()) {
            grids.add(grid);
        }
    }
}
