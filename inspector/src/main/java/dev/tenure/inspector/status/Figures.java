package dev.tenure.inspector.status;

import dev.tenure.protocol.Sizes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks figures out of the text of diagnostic commands. */
final class Figures {
    private Figures() {}

    /** The size in the pattern's first group, such as {@code 512}, {@code 64K} or {@code 8M}; null with no match. */
    static @Nullable Long find(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? Sizes.parse(match.group(1)) : null;
    }

    static long address(String hex) {
        return Long.parseUnsignedLong(hex, 16);
    }
}
