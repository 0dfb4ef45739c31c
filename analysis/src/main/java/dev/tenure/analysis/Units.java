package dev.tenure.analysis;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures as people read them. A kilobyte is 1,024 bytes, as in the JVM's flags. */
public final class Units {
    private static final String[] SIZES = {"B", "KB", "MB", "GB", "TB"};

    private Units() {}

    public static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = 0;
        for (; Math.abs(value) >= 1024 && unit < SIZES.length - 1; unit++) {
            value /= 1024;
        }
        return (unit == 0 ? Long.toString(bytes) : figure(value)) + " " + SIZES[unit];
    }

    public static String millis(double millis) {
        // As short as a pause of ZGC.
        if (millis >= 0.000_5 && millis < 0.095) {
            return String.format(Locale.ROOT, "%.3f ms", millis);
        }
        if (millis < 1_000) {
            return figure(millis) + " ms";
        }
        if (millis < 120_000) {
            return figure(millis / 1_000) + " s";
        }
        return millis < 7_200_000 ? figure(millis / 60_000) + " min" : figure(millis / 3_600_000) + " h";
    }

    public static String nanos(long nanos) {
        if (nanos < 1_000) {
            return nanos + " ns";
        }
        return nanos < 1_000_000 ? figure(nanos / 1e3) + " us" : millis(nanos / 1e6);
    }

    /** A share of 1 as a percentage. */
    /** Null for the negative number that stands for an unknown one. */
    public static @Nullable Long known(long number) {
        return number < 0 ? null : number;
    }

    public static String percent(double share) {
        return figure(100 * share) + "%";
    }

    public static String count(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int i = digits.length() - 3; i > (count < 0 ? 1 : 0); i -= 3) {
            digits.insert(i, ',');
        }
        return digits.toString();
    }

    /** A count with its noun: "1 collection", "2 collections". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** One decimal below ten, none above. */
    public static String figure(double value) {
        if (value == 0 || !(Math.abs(value) < 9.95)) {
            return count(Math.round(value));
        }
        // String.format would load the locale data, which takes a tenth of a quick command's time.
        long tenths = Math.round(10 * Math.abs(value));
        return (value < 0 ? "-" : "") + tenths / 10 + "." + tenths % 10;
    }
}
