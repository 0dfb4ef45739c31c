package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Change;
import dev.tenure.simulator.flags.ByteSize;
import org.jspecify.annotations.Nullable;

/** Reads numbers and sizes in the middle of a line, with either decimal mark. What is not there reads as negative. */
final class Figures {
    private Figures() {}

    static boolean isDigit(String line, int at) {
        return at >= 0 && at < line.length() && line.charAt(at) >= '0' && line.charAt(at) <= '9';
    }

    /** The number that starts at the index, after any spaces. */
    static double number(String line, int from) {
        int at = skipSpaces(line, from);
        if (!isDigit(line, at)) {
            return -1;
        }
        double digits = 0;
        double scale = 1;
        for (; isDigit(line, at); at++) {
            digits = digits * 10 + (line.charAt(at) - '0');
        }
        if (isDecimalMark(line, at)) {
            for (at++; isDigit(line, at) && scale < 1e12; at++) {
                digits = digits * 10 + (line.charAt(at) - '0');
                scale *= 10;
            }
        }
        return digits < 1e24 ? digits / scale : -1;
    }

    /** The number that ends just before the index. */
    static double numberBefore(String line, int end) {
        int start = numberStart(line, end);
        return start < end ? number(line, start) : -1;
    }

    /** The size that follows a label anywhere in the line. */
    static long sizeAfter(String line, String label) {
        int at = line.indexOf(label);
        return at < 0 ? -1 : size(line, skipSpaces(line, at + label.length()));
    }

    /** A number, times its unit if one follows it. */
    static long size(String line, int from) {
        double number = isDigit(line, from) ? number(line, from) : -1;
        return number < 0 ? -1 : (long) (number * Math.max(1, unitBytes(line, numberEnd(line, from))));
    }

    /** Reads {@code 10M(16M)->2M(16M)} around its arrow. Capacities may be missing; ZGC's percentages are not such. */
    static @Nullable Change change(String line, int arrow) {
        if (arrow < 1) {
            return null;
        }
        int end = arrow;
        long capacityBefore = -1;
        if (line.charAt(end - 1) == ')') {
            do {
                end--;
            } while (end > 0 && arrow - end < 24 && line.charAt(end) != '(');
            capacityBefore = capacity(line, end);
        }
        int start = numberStart(line, unitBytes(line, end - 1) == 0 ? end : end - 1);
        long before = size(line, start);
        long after = size(line, arrow + 2);
        return before < 0 || after < 0
                ? null
                : new Change(before, after, capacityBefore, capacity(line, sizeEnd(line, arrow + 2)));
    }

    /** The first change that follows a label. */
    static @Nullable Change changeAfter(String line, String label, int from) {
        int at = line.indexOf(label, from);
        return at < 0 ? null : change(line, line.indexOf("->", at));
    }

    static int numberStart(String line, int end) {
        int at = end;
        while (isDigit(line, at - 1) || (isDecimalMark(line, at - 1) && isDigit(line, at - 2))) {
            at--;
        }
        return at;
    }

    static int numberEnd(String line, int from) {
        int at = from;
        while (isDigit(line, at) || isDecimalMark(line, at)) {
            at++;
        }
        return at;
    }

    private static long capacity(String line, int open) {
        return line.startsWith("(", open) && line.startsWith(")", sizeEnd(line, open + 1)) ? size(line, open + 1) : -1;
    }

    private static int sizeEnd(String line, int from) {
        int end = numberEnd(line, from);
        return unitBytes(line, end) == 0 ? end : end + 1;
    }

    private static long unitBytes(String line, int at) {
        return at >= 0 && at < line.length() ? ByteSize.unitBytes(line.charAt(at)) : 0;
    }

    private static boolean isDecimalMark(String line, int at) {
        return at >= 0 && isDigit(line, at + 1) && (line.charAt(at) == '.' || line.charAt(at) == ',');
    }

    private static int skipSpaces(String line, int from) {
        int at = from;
        while (at < line.length() && line.charAt(at) == ' ') {
            at++;
        }
        return at;
    }
}
