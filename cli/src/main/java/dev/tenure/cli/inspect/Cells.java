package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import org.jspecify.annotations.Nullable;

/** Figures that a JVM may not tell. */
final class Cells {
    static final String UNKNOWN = "-";

    private Cells() {}

    static String of(@Nullable Object value) {
        return value == null ? UNKNOWN : value.toString();
    }

    static String bytes(@Nullable Long bytes) {
        return bytes == null ? UNKNOWN : Units.bytes(bytes);
    }

    static String count(@Nullable Long count) {
        return count == null ? UNKNOWN : Units.count(count);
    }

    static String rate(@Nullable Long bytesPerSecond) {
        return bytesPerSecond == null ? UNKNOWN : Units.bytes(bytesPerSecond) + "/s";
    }

    static String millis(@Nullable Double millis) {
        return millis == null ? UNKNOWN : Units.millis(millis);
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    static String share(long part, long whole) {
        return whole == 0 ? UNKNOWN : Units.percent((double) part / whole);
    }
}
