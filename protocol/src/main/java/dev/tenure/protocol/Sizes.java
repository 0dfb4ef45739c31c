package dev.tenure.protocol;

/** Reads sizes as the agent's options and the JVM's diagnostic commands spell them. */
public final class Sizes {
    private static final String UNITS = "bkmgt";

    private Sizes() {}

    /** The bytes in {@code 512}, {@code 64k} or {@code 8M}; negative if it is no size. */
    public static long parse(String text) {
        int unit = text.isEmpty() ? -1 : UNITS.indexOf(Character.toLowerCase(text.charAt(text.length() - 1)));
        try {
            return unit < 0
                    ? Long.parseLong(text)
                    : Math.multiplyExact(Long.parseLong(text.substring(0, text.length() - 1)), 1L << (10 * unit));
        } catch (NumberFormatException | ArithmeticException e) {
            return -1;
        }
    }
}
