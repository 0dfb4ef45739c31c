package dev.tenure.cli.report;

import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.cli.leaks.Judged;
import dev.tenure.cli.leaks.LeakWords;
import dev.tenure.cli.report.Grid.Cell;
import java.util.ArrayList;
import java.util.List;

/** What {@code leaks} finds. */
record LeaksSection(Judged jvm) {
    private static final int MOST = 10;

    boolean found() {
        return jvm.leaks().verdict() == Verdict.LEAK;
    }

    String verdict() {
        return LeakWords.verdict(jvm);
    }

    Page.Section section() {
        List<Grid> grids = new ArrayList<>();
        add(grids, "Suspects", Verdict.LEAK);
        add(grids, "Unproven", Verdict.NOT_ENOUGH_EVIDENCE);
        add(grids, "Not leaks", Verdict.NO_LEAK);
        if (!jvm.oldObjects().isEmpty()) {
            Grid samples = Grid.fixed(LeakWords.OLD_OBJECTS, "What", ">Samples");
            jvm.oldObjects().stream()
                    .limit(MOST)
                    .forEach(group -> samples.row(Cell.code(LeakWords.what(group)), Cell.count(group.samples())));
            grids.add(samples);
        }
        return Page.Section.tabled("leaks", "Leaks", "Leaks", verdict(), grids);
    }

    private void add(List<Grid> grids, String caption, Verdict verdict) {
        Grid grid = Grid.fixed(caption, "What", "Evidence");
        jvm.leaks().with(verdict).stream()
                .filter(finding -> finding.reason() != Finding.Reason.GARBAGE)
                .limit(MOST)
                .forEach(finding -> grid.row(Cell.code(LeakWords.what(finding)), Cell.text(LeakWords.why(finding))));
        if (!grid.rows().isEmpty()) {
            grids.add(grid);
        }
    }
}
