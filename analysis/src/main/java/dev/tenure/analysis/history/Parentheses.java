package dev.tenure.analysis.history;

/** HotSpot puts causes in parentheses, and they may nest, as in {@code (System.gc())}. */
public final class Parentheses {
    private Parentheses() {}

    /** The text within those that open at the index; empty if they do not close. */
    public static String within(String line, int open) {
        int depth = 0;
        for (int at = open; at < line.length(); at++) {
            depth += line.charAt(at) == '(' ? 1 : line.charAt(at) == ')' ? -1 : 0;
            if (depth == 0) {
                return at > open ? line.substring(open + 1, at) : "";
            }
        }
        return "";
    }
}
