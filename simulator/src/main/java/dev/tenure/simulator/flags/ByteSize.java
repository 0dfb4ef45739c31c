package dev.tenure.simulator.flags;

import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes such as {@code 256m}, in which each unit is 1,024 times the one before. */
public final class ByteSize {
    private static final String UNITS = "BKMGT";
    private static final Pattern FORM = Pattern.compile("(\\d{1,20})([kKmMgGtT]?)");
    private static final Pattern LONG_UNIT = Pattern.compile("(?i)(?<=[kmgt])i?b?$");

    private ByteSize() {}

    /** The bytes of a size as a JVM flag takes it, which may be too many for a long. Empty if it is no such size. */
    static OptionalDouble parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return OptionalDouble.empty();
        }
        long unit = parts.group(2).isEmpty()
                ? 1
                : unitBytes(Character.toUpperCase(parts.group(2).charAt(0)));
        return OptionalDouble.of(Double.parseDouble(parts.group(1)) * (double) unit);
    }

    /** The bytes in a unit as the JVM prints it, which is a capital letter; 0 for any other character. */
    public static long unitBytes(char letter) {
        int power = UNITS.indexOf(letter);
        return power < 0 ? 0 : 1L << (10 * power);
    }

    /** Cuts a unit such as {@code GB} or Kubernetes' {@code Gi} down to the one letter that the JVM takes. */
    public static String withShortUnit(String text) {
        return LONG_UNIT.matcher(text).replaceFirst("");
    }
}
