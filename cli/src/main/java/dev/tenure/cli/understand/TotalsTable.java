package dev.tenure.cli.understand;

import dev.tenure.analysis.explain.Explanation;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Units;
import dev.tenure.simulator.Totals;

/** The measured totals, beside what the models give. */
final class TotalsTable {
    private TotalsTable() {}

    static Table of(Explanation explanation) {
        Totals m = explanation.measured();
        return new Table("", ">Measured")
                .row("Young", m.youngCollections())
                .row("Full", m.fullCollections())
                .row("Promoted", Units.bytes(m.promotedBytes()));
    }
}
