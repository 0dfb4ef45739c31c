package dev.tenure.cli.report;

import dev.tenure.analysis.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table that the template draws. The styles are classes of {@code page.css}. */
record Grid(String caption, String style, List<Cell> columns, List<Row> rows) {
    record Row(List<Cell> cells) {}

    /** @param order the number to sort by, or empty to sort by the text */
    record Cell(
            String text,
            String style,
            String order,
            @Nullable Bar bar) {
        static Cell text(String text) {
            return styled(text, "");
        }

        static Cell code(String text) {
            return styled(text, "code");
        }

        static Cell styled(String text, String style) {
            return new Cell(text, style, "", null);
        }

        static Cell number(String text, double value) {
            return new Cell(text, "number", Double.toString(value), null);
        }

        static Cell bytes(long bytes) {
            return number(Units.bytes(bytes), (double) bytes);
        }

        static Cell count(long count) {
            return number(Units.count(count), (double) count);
        }

        static Cell millis(double millis) {
            return number(Units.millis(millis), millis);
        }

        static Cell bar(double share, String tone) {
            String percent = String.format(Locale.ROOT, "%.2f", 100 * Math.min(1, share));
            return new Cell("", "gauge", Double.toString(share), share > 0 ? new Bar(percent, tone) : null);
        }
    }

    record Bar(String percent, String tone) {}

    /** A heading that starts with {@code >} is that of a column of numbers. */
    static Grid sortable(String caption, String... headings) {
        return new Grid(caption, "sortable", columns(headings), new ArrayList<>());
    }

    /** For rows whose order means something. */
    static Grid fixed(String caption, String... headings) {
        return new Grid(caption, "", columns(headings), new ArrayList<>());
    }

    private static List<Cell> columns(String... headings) {
        return Arrays.stream(headings)
                .map(text -> text.startsWith(">") ? Cell.styled(text.substring(1), "number") : Cell.text(text))
                .toList();
    }

    Grid row(Cell... cells) {
        rows.add(new Row(List.of(cells)));
        return this;
    }
}
