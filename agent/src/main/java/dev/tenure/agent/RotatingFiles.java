package dev.tenure.agent;

import dev.tenure.recording.OutputFile;
import java.io.File;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** The files of a rotation: {@code app.tenure} becomes {@code app.0001.tenure}, {@code app.0002.tenure} and so on. */
final class RotatingFiles {
    private static final int DIGITS = 4;

    private final FleetOptions limits;
    private final String stem;
    private final String extension;
    private final Deque<File> written = new ArrayDeque<>();
    private long number;

    /** Numbers go on from those of an earlier run, whose files are neither replaced nor deleted. */
    RotatingFiles(String name, FleetOptions limits) {
        this.limits = limits;
        String expanded = OutputFile.expand(name);
        int dot = expanded.lastIndexOf('.');
        dot = dot > expanded.length() - new File(expanded).getName().length() ? dot : expanded.length();
        stem = expanded.substring(0, dot) + ".";
        extension = expanded.substring(dot);
        File pattern = new File(stem).getAbsoluteFile();
        for (String other : Objects.requireNonNullElse(
                Objects.requireNonNull(pattern.getParentFile()).list(), new String[0])) {
            int end = other.length() - extension.length();
            if (other.startsWith(pattern.getName())
                    && other.endsWith(extension)
                    && end > pattern.getName().length()) {
                String digits = other.substring(pattern.getName().length(), end);
                number = digits.matches("\\d{4,9}") ? Math.max(number, Long.parseLong(digits)) : number;
            }
        }
    }

    OutputStream next() {
        File file;
        do {
            String digits = Long.toString(++number);
            file = new File(stem + "0".repeat(Math.max(0, DIGITS - digits.length())) + digits + extension);
        } while (file.exists());
        OutputStream out = OutputFile.create(file.getPath().replace("%", "%%"), /* overwrite= */ false);
        written.add(file);
        if (limits.keep() > 0 && written.size() > limits.keep()) {
            // A shipper may have taken it already.
            written.remove().delete();
        }
        return out;
    }

    /** Whether the current file, written to for so long, has reached a limit. */
    boolean isFull(long millis) {
        return (limits.maxMillis() > 0 && millis >= limits.maxMillis())
                || (limits.maxBytes() > 0 && written.getLast().length() >= limits.maxBytes());
    }
}
