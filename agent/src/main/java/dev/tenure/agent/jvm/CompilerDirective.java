package dev.tenure.agent.jvm;

import dev.tenure.agent.AgentException;
import dev.tenure.protocol.Places;
import dev.tenure.recording.OutputFile;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Leaves the agent's code to C1. C2 would spend most of a second on it, just when the application's own methods are
 * queueing, and win nothing back: the agent's time goes to the JVM's stack walks.
 */
public final class CompilerDirective {
    private static final String SAMPLING = "java/lang/TenureProbe.tick";
    private static final String DIRECTIVE = "{match: [\"dev/tenure/agent/*.*\", \"dev/tenure/recording/*.*\","
            + " \"dev/tenure/shaded/*.*\", \"" + SAMPLING + "\"], c2: {Exclude: true}}";

    private CompilerDirective() {}

    /** Adds it once in a JVM's life. It stays, and matches none of the application's methods. */
    public static void add() {
        // With no C1 to take over, the code would stay interpreted. The MXBean of flags would be ready too late.
        for (String argument : JvmDescription.arguments()) {
            if (argument.contains("-TieredCompilation") || argument.contains("CompilationMode=high")) {
                return;
            }
        }
        try {
            if (!DiagnosticCommands.run("Compiler.directives_print").contains(SAMPLING)) {
                addThroughFile();
            }
        } catch (IOException | AgentException e) {
            // Recording works without it.
        }
    }

    /** The JVM takes directives only from a file. */
    private static void addThroughFile() throws IOException {
        File directory = OutputFile.privateDirectory(Path.of(Places.temporaryDirectory()));
        File file = new File(directory, "directive");
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(DIRECTIVE.getBytes(StandardCharsets.US_ASCII));
            DiagnosticCommands.run("Compiler.directives_add \"" + file + "\"");
        } finally {
            file.delete();
            directory.delete();
        }
    }
}
