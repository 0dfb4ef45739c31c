package dev.tenure.inspector.layout;

import dev.tenure.inspector.scratch.ScratchJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The layout under one choice of the flags that change it. */
public record Setting(String name, List<String> flags, ObjectLayout layout) {
    private static final int COMPACT_HEADERS_SINCE = 24;

    /** Measures under the JVM's own flags, and then with each one that this JDK has turned the other way. */
    public static List<Setting> compare(Subject subject, ScratchJvm jvm) {
        ObjectLayout given = subject.measureIn(jvm);
        List<CompletableFuture<Setting>> others = new ArrayList<>();
        others.add(
                given.referenceBytes() == 4
                        ? start(subject, jvm, "wide references", "-XX:-UseCompressedOops")
                        : start(subject, jvm, "compressed", "-XX:+UseCompressedOops", "-Xmx1g"));
        int alignment = given.alignment() == 8 ? 16 : 8;
        others.add(start(subject, jvm, "aligned to " + alignment, "-XX:ObjectAlignmentInBytes=" + alignment));
        if (jvm.home().feature() >= COMPACT_HEADERS_SINCE) {
            boolean compact = given.headerBytes() == (given.array() ? 12 : 8);
            String flag = "-XX:" + (compact ? "-" : "+") + "UseCompactObjectHeaders";
            String name = compact ? "full headers" : "compact headers";
            others.add(
                    jvm.home().feature() == COMPACT_HEADERS_SINCE
                            ? start(subject, jvm, name, "-XX:+UnlockExperimentalVMOptions", flag)
                            : start(subject, jvm, name, flag));
        }
        List<Setting> settings = new ArrayList<>();
        settings.add(new Setting(jvm.flags().isEmpty() ? "default" : "as given", List.of(), given));
        for (CompletableFuture<Setting> other : others) {
            try {
                settings.add(other.join());
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
        return settings;
    }

    private static CompletableFuture<Setting> start(Subject subject, ScratchJvm jvm, String name, String... flags) {
        return CompletableFuture.supplyAsync(
                () -> new Setting(name, List.of(flags), subject.measureIn(jvm.with(List.of(flags)))));
    }
}
