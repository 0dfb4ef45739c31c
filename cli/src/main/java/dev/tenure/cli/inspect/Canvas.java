package dev.tenure.cli.inspect;

import dev.tenure.cli.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** The pieces of a full-screen picture, in what the terminal can show. */
record Canvas(int columns, int rows, boolean unicode, boolean coloured) {
    AttributedString plain(String text) {
        return new AttributedString(Text.printable(text));
    }

    AttributedString bold(String text) {
        return styled(text, AttributedStyle.BOLD);
    }

    AttributedString warning(String text) {
        return styled(text, AttributedStyle.BOLD.foreground(AttributedStyle.RED));
    }

    AttributedString bar(double share, int width) {
        int filled = (int) Math.ceil(Math.min(1, share) * width);
        return join(
                styled((unicode ? "█" : "#").repeat(filled), AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN)),
                styled((unicode ? "░" : ".").repeat(width - filled), AttributedStyle.DEFAULT.faint()));
    }

    /** Values as columns that reach their full height at {@code top}. A negative one is unknown. */
    AttributedString history(List<Long> values, long top) {
        String levels = unicode ? "_▁▂▃▄▅▆▇█" : "_.:-=+*#";
        StringBuilder line = new StringBuilder();
        for (long value : values) {
            double share = Math.min(1, (double) value / Math.max(1, top));
            line.append(value < 0 ? ' ' : levels.charAt((int) Math.ceil(share * (levels.length() - 1))));
        }
        return styled(line.toString(), AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN));
    }

    AttributedString join(AttributedString... parts) {
        AttributedStringBuilder line = new AttributedStringBuilder();
        for (AttributedString part : parts) {
            line.append(part);
        }
        return line.toAttributedString();
    }

    /** Two panels next to each other, the left one cut or padded to a width. */
    List<AttributedString> beside(List<AttributedString> left, int width, List<AttributedString> right) {
        List<AttributedString> lines = new ArrayList<>();
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            AttributedString first = i < left.size() ? left.get(i).columnSubSequence(0, width) : AttributedString.EMPTY;
            AttributedString gap = plain(" ".repeat(width - first.columnLength() + 2));
            lines.add(i < right.size() ? join(first, gap, right.get(i)) : first);
        }
        return lines;
    }

    /** Cuts a picture to the screen. */
    List<AttributedString> fit(List<AttributedString> lines) {
        return lines.stream()
                .limit(rows)
                .map(line -> line.columnSubSequence(0, columns))
                .toList();
    }

    private AttributedString styled(String text, AttributedStyle style) {
        return new AttributedString(Text.printable(text), coloured ? style : AttributedStyle.DEFAULT);
    }
}
