package dev.tenure.lab.bench;

import java.util.Locale;

/** What a JVM did, in words, and the verdict that follows from it. */
public record Observation(Verdict verdict, String words) {
    public static Observation of(boolean holds, String format, Object... figures) {
        return new Observation(holds ? Verdict.HOLDS : Verdict.DIFFERS, words(format, figures));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static String words(String format, Object... figures) {
        return String.format(Locale.ROOT, format, figures);
    }
}
