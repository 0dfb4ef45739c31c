package dev.tenure.protocol;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How much more metaspace a JVM can commit before that harms it. The command checks before it loads the agent, and the
 * agent before it changes classes.
 *
 * @param toCap before an OutOfMemoryError
 * @param toFullCollection before a collection that stops the application for long
 */
public record MetaspaceRoom(long toCap, long toFullCollection) {
    public static final String COMMAND = "VM.metaspace basic scale=1";

    private static final long ENDLESS = Long.MAX_VALUE / 4;
    private static final Pattern COMMITTED = Pattern.compile("(\\d+) bytes \\(.{4}\\) committed");
    private static final Pattern CLASSES_COMMITTED = Pattern.compile("Class space:.* " + COMMITTED.pattern());

    /**
     * Reads the answer to {@link #COMMAND}.
     *
     * @param flags gives a JVM flag's value
     * @param allowFullCollection the user accepts one
     */
    public static MetaspaceRoom of(String report, UnaryOperator<String> flags, boolean allowFullCollection) {
        long committed = last(COMMITTED, report, 0);
        long toCap = Math.min(
                setting(report, "MaxMetaspaceSize") - committed,
                setting(report, "CompressedClassSpaceSize") - last(CLASSES_COMMITTED, report, 0));
        // The other collectors answer the threshold with a concurrent cycle.
        boolean stops = flags.apply("UseSerialGC").equals("true")
                || flags.apply("UseParallelGC").equals("true")
                || (flags.apply("UseG1GC").equals("true")
                        && flags.apply("ClassUnloadingWithConcurrentMark").equals("false"));
        return new MetaspaceRoom(
                toCap, stops && !allowFullCollection ? setting(report, "Current GC threshold") - committed : ENDLESS);
    }

    private static long setting(String report, String name) {
        return last(Pattern.compile(name + ": (\\d{1,18}) bytes"), report, ENDLESS);
    }

    private static long last(Pattern pattern, String report, long absent) {
        long figure = absent;
        for (Matcher match = pattern.matcher(report); match.find(); ) {
            figure = Long.parseLong(match.group(1));
        }
        return figure;
    }

    /** What Tenure may take. Half of the way to the cap is left to the application. */
    public long usable() {
        return Math.min(toCap / 2, toFullCollection);
    }

    /** The cause and the remedy, for when {@link #usable} is too little. */
    public String shortage() {
        return toCap / 2 < toFullCollection
                ? "only " + megabytes(toCap) + " of metaspace is left below the JVM's limit. Raise -XX:MaxMetaspaceSize"
                        + " and -XX:CompressedClassSpaceSize, or record from the launch"
                : "only " + megabytes(toFullCollection)
                        + " of metaspace is left before the JVM starts a full collection."
                        + " Accept that pause with --allow-full-gc, or raise -XX:MetaspaceSize";
    }

    private static String megabytes(long bytes) {
        return Math.round(10.0 * Math.max(0, bytes) / (1 << 20)) / 10.0 + " MB";
    }
}
