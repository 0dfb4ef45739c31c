package dev.tenure.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns of text that fit the page. When they would not, the widest left-aligned column loses its beginning. */
public final class Table {
    private static final String GUTTER = "  ";
    private static final String ELLIPSIS = "...";
    private static final int NARROWEST = 12;

    private final boolean[] rightAligned;
    private final List<String[]> rows = new ArrayList<>();

    /** A header that starts with {@code >} makes a right-aligned column. Empty headers give no header line. */
    public Table(String... headers) {
        rightAligned = new boolean[headers.length];
        String[] titles = new String[headers.length];
        for (int i = 0; i < headers.length; i++) {
            rightAligned[i] = headers[i].startsWith(">");
            titles[i] = headers[i].substring(rightAligned[i] ? 1 : 0);
        }
        if (!String.join("", titles).isEmpty()) {
            rows.add(titles);
        }
    }

    /** Adds a row; cells left out at its end are empty. */
    public Table row(Object... cells) {
        String[] row = new String[rightAligned.length];
        Arrays.setAll(row, i -> i < cells.length ? Text.printable(String.valueOf(cells[i])) : "");
        rows.add(row);
        return this;
    }

    public List<String> lines() {
        int[] widths = widths();
        List<String> lines = new ArrayList<>();
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.length; i++) {
                String cell = row[i].length() <= widths[i]
                        ? row[i]
                        : ELLIPSIS + row[i].substring(row[i].length() - widths[i] + ELLIPSIS.length());
                String padding = " ".repeat(widths[i] - cell.length());
                line.append(i == 0 ? "" : GUTTER).append(rightAligned[i] ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private int[] widths() {
        int[] widths = new int[rightAligned.length];
        for (String[] row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row[i].length()));
        }
        int excess = Arrays.stream(widths).sum() + GUTTER.length() * (widths.length - 1) - Text.WIDTH;
        for (; excess > 0; excess--) {
            int widest = -1;
            for (int i = 0; i < widths.length; i++) {
                if (!rightAligned[i] && widths[i] > (widest < 0 ? NARROWEST : widths[widest])) {
                    widest = i;
                }
            }
            if (widest < 0) {
                break;
            }
            widths[widest]--;
        }
        return widths;
    }
}
