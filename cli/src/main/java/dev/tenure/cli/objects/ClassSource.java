package dev.tenure.cli.objects;

import dev.tenure.cli.Installation;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a class is, and in which JVM to measure it. */
final class ClassSource {
    @Option(
            names = {"--cp", "-cp", "--class-path"},
            paramLabel = "PATH",
            description = "Jars and directories, as java takes them. Spring Boot jars and wars work too.")
    private String classPath = "";

    @Option(
            names = "--java",
            paramLabel = "HOME",
            description = "The JDK to measure in, 8 or later. Default: Tenure's own.")
    private @Nullable Path java;

    boolean isGiven() {
        return !classPath.isEmpty() || java != null;
    }

    ScratchJvm jvm(List<String> flags) {
        JavaHome home = java == null ? JavaHome.current() : JavaHome.at(java);
        return new ScratchJvm(home, Installation.library("tenure-meter.jar"), flags);
    }

    ClassPath open(ScratchJvm jvm) {
        return new ClassPath(jvm.home(), classPath);
    }

    /** The arguments of a command on the same classes and JVM. */
    String[] repeat(ScratchJvm jvm, String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        if (!classPath.isEmpty()) {
            words.addAll(List.of("--cp", classPath));
        }
        if (java != null) {
            words.addAll(List.of("--java", java.toString()));
        }
        if (!jvm.flags().isEmpty()) {
            words.add("--");
            words.addAll(jvm.flags());
        }
        return words.toArray(String[]::new);
    }

    static void notePassedOver(Text text, ScratchJvm jvm) {
        if (!jvm.passedOver().isEmpty()) {
            text.paragraph("Passed over, as they do not bear on this: " + String.join(" ", jvm.passedOver()));
        }
    }
}
