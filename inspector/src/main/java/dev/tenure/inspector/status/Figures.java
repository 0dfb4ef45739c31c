package dev.tenure.inspector.status;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks figures out of the text of diagnostic commands. */
final class Figures {
    private Figures() {}

    /** The size in the pattern's first group, such as {@code 512}, {@code 64K} or {@code 8M}; null with no match. */
    static @Nullable Long find(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? bytes(match.group(1)) : null;
    }

    static long bytes(String size) {
        int power = "BKMGT".indexOf(size.charAt(size.length() - 1));
        return power < 0 ? Long.parseLong(size) : Long.parseLong(size, 0, size.length() - 1, 10) << (10 * power);
    }

    static long address(String hex) {
        return Long.parseUnsignedLong(hex, 16);
    }
}
