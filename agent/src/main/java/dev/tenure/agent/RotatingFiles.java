package dev.tenure.agent;

import dev.tenure.recording.OutputFile;
import dev.tenure.recording.RecordingException;
import dev.tenure.recording.Writers;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of a rotation: {@code app.tenure} becomes {@code app.0001.tenure}, {@code app.0002.tenure} and so on. */
final class RotatingFiles {
    private static final int DIGITS = 4;

    /** A file of this run or another. A series is the name without its number; {@code %p} and {@code %t} make many. */
    private record Part(File file, String series, long number, long modified) implements Comparable<Part> {
        @Override
        public int compareTo(Part other) {
            return modified != other.modified
                    ? Long.compare(modified, other.modified)
                    : Long.compare(number, other.number);
        }
    }

    private final FleetOptions limits;
    private final File directory;
    private final String stem;
    private final String extension;
    private final Pattern anyRun;

    /** The names that this JVM has written and not deleted. They need no check for a writer. */
    private final Set<String> written = new HashSet<>();

    private File current;
    private long number;

    /** Whether files were spared for a writer that may only have seemed alive, as one does just after a kill. */
    private boolean sparedSome;

    /** Numbers go on from those of an earlier run, whose files are never replaced. */
    RotatingFiles(String name, FleetOptions limits) {
        this.limits = limits;
        current = new File(OutputFile.expand(name)).getAbsoluteFile();
        directory = Objects.requireNonNullElse(current.getParentFile(), current);
        String expanded = current.getName();
        stem = expanded.substring(0, extensionStart(expanded));
        extension = expanded.substring(stem.length());
        String given = new File(name).getName();
        int dot = extensionStart(given);
        anyRun = Pattern.compile("(" + OutputFile.pattern(given.substring(0, dot)) + ")\\.(\\d{4,9})("
                + OutputFile.pattern(given.substring(dot)) + ")");
        for (Part part : parts()) {
            number = part.series.equals(ownSeries()) ? Math.max(number, part.number) : number;
        }
    }

    private static int extensionStart(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 ? dot : name.length();
    }

    private String ownSeries() {
        return stem + extension;
    }

    OutputStream next() {
        OutputStream out = createNext();
        if (limits.keep() > 0) {
            written.add(current.getName());
            deleteOldest();
        }
        return out;
    }

    private OutputStream createNext() {
        while (true) {
            String digits = Long.toString(++number);
            current = new File(
                    directory, stem + "." + "0".repeat(Math.max(0, DIGITS - digits.length())) + digits + extension);
            try {
                return OutputFile.create(current.getPath().replace("%", "%%"), /* overwrite= */ false);
            } catch (RecordingException e) {
                // Another JVM with the same options may have taken that number.
                if (!(e.getCause() instanceof FileAlreadyExistsException)) {
                    throw e;
                }
            }
        }
    }

    /** Keeps the newest files of this run and of runs that have ended. Another live JVM bounds its own series. */
    private void deleteOldest() {
        List<Part> finished = new ArrayList<>();
        Set<String> liveSeries = new HashSet<>();
        for (Part part : parts()) {
            boolean ours = written.contains(part.file.getName());
            if (!ours && Writers.mayBeWriting(part.file.toPath())) {
                liveSeries.add(part.series);
            } else if (!part.file.equals(current) && Writers.isRecording(part.file.toPath())) {
                finished.add(part);
            }
        }
        sparedSome = !liveSeries.isEmpty();
        liveSeries.remove(ownSeries());
        finished.sort(Collections.reverseOrder());
        int kept = 1;
        for (Part part : finished) {
            if (!liveSeries.contains(part.series) && ++kept > limits.keep()) {
                // A shipper may have taken it already.
                part.file.delete();
                written.remove(part.file.getName());
            }
        }
    }

    private List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        for (String name : Objects.requireNonNullElse(directory.list(), new String[0])) {
            Matcher match = anyRun.matcher(name);
            if (match.matches()) {
                File file = new File(directory, name);
                parts.add(new Part(
                        file, match.group(1) + match.group(3), Long.parseLong(match.group(2)), file.lastModified()));
            }
        }
        return parts;
    }

    /** Applies {@code keep} once more, when the current file is so old that a killed writer can no longer seem alive. */
    void reconsider(long millis) {
        if (sparedSome && millis > Writers.SILENCE_MILLIS) {
            deleteOldest();
            sparedSome = false;
        }
    }

    /** Whether the current file, written to for so long, has reached a limit. */
    boolean isFull(long millis) {
        return (limits.maxMillis() > 0 && millis >= limits.maxMillis())
                || (limits.maxBytes() > 0 && current.length() >= limits.maxBytes());
    }
}
