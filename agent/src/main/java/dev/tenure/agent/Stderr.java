package dev.tenure.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Tells the user of a problem in one line. It goes around {@code System.err}, which may be the application's logger. */
public final class Stderr implements Consumer<String> {
    public static void warn(String problem) {
        try {
            String line = "tenure: " + problem.replaceAll("\\p{Cc}", "?") + System.lineSeparator();
            new FileOutputStream(FileDescriptor.err).write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException | SecurityException e) {
            // There is no other way to tell; the recording says it too, if it can.
        }
    }

    @Override
    public void accept(String problem) {
        warn(problem);
    }
}
