package dev.tenure.meter;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Finds the names that a mistyped name of a class, field or method may have meant. */
public final class NearNames {
    private static final int SHOWN = 3;

    private NearNames() {}

    /** A sentence such as " Did you mean a or b?", or nothing. */
    public static String suggestion(String typed, Iterable<String> names) {
        List<String> near = of(typed, names);
        return near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?";
    }

    /** The nearest names. Those whose last parts are alike count as near, whatever their packages. */
    public static List<String> of(String typed, Iterable<String> names) {
        String wanted = lastPart(typed);
        int best = wanted.length() / 3;
        Set<String> alike = new TreeSet<>();
        for (String name : names) {
            String last = lastPart(name);
            int distance = Math.abs(last.length() - wanted.length()) > best ? best + 1 : distance(wanted, last);
            if (distance < best) {
                best = distance;
                alike.clear();
            }
            if (distance == best) {
                alike.add(name);
            }
        }
        List<String> nearest = new ArrayList<>(alike);
        nearest.sort((a, b) -> distance(typed, a) - distance(typed, b));
        return nearest.subList(0, Math.min(SHOWN, nearest.size()));
    }

    private static String lastPart(String name) {
        int start = Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1;
        return name.substring(start).toLowerCase(Locale.ROOT);
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
