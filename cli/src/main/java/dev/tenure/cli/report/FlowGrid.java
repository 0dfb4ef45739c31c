package dev.tenure.cli.report;

import dev.tenure.analysis.Units;
import dev.tenure.cli.report.Grid.Cell;
import dev.tenure.simulator.PromotionRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the bytes went, as bars on the scale of all that was allocated. */
final class FlowGrid {
    private final Grid grid = Grid.fixed("", "Fate", ">Bytes", ">Share", "");
    private final long total;

    FlowGrid(long total) {
        this.total = Math.max(1, total);
    }

    FlowGrid whole(String name, long bytes, String tone) {
        return row(Cell.text(name), bytes, tone);
    }

    FlowGrid rule(@Nullable PromotionRule rule, long bytes) {
        return row(
                Cell.styled(rule == null ? "by a rule not shown" : "by " + rule, "part"),
                bytes,
                rule == null ? "old" : rule.toString());
    }

    private FlowGrid row(Cell name, long bytes, String tone) {
        double share = (double) bytes / total;
        grid.row(name, Cell.bytes(bytes), Cell.number(Units.percent(share), share), Cell.bar(share, tone));
        return this;
    }

    Page.Section section(String about) {
        return Page.Section.tabled("flow", "Bytes", "Where the bytes went", about, List.of(grid));
    }
}
