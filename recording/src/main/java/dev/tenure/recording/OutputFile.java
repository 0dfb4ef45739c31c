package dev.tenure.recording;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Creates the file of a recording, readable by its owner alone. It uses no {@code FileChannel}: an interrupt closes one,
 * its writes take the application's direct memory, and the first one fixes {@code java.net.preferIPv4Stack}.
 */
public final class OutputFile {
    private static final int ESCAPE_LENGTH = "%uD83D".length();

    private OutputFile() {}

    /** A regular expression for all that a name can expand to, in any process and at any time. */
    public static String pattern(String name) {
        return Pattern.quote(name.replace("%%", "\0"))
                .replace("%p", "\\E\\d+\\Q")
                .replace("%t", "\\E\\d{4}-\\d\\d-\\d\\d_\\d\\d-\\d\\d-\\d\\d\\Q")
                .replace('\0', '%');
    }

    /** In the name, {@code %p} is the process id, {@code %t} the time and {@code %%} a percent sign. */
    public static OutputStream create(String name, boolean overwrite) {
        String expanded = expand(name);
        try {
            Path file = Path.of(expanded);
            if (overwrite && Files.isRegularFile(file)) {
                requireNoWriter(file);
                // Truncating would keep the old permissions.
                Files.deleteIfExists(file);
            }
            if (overwrite && Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or a device.
                return new FileOutputStream(file.toFile(), /* append= */ true);
            }
            createOwnerOnly(file);
            return new FileOutputStream(file.toFile(), /* append= */ true);
        } catch (FileAlreadyExistsException e) {
            throw new RecordingException(
                    expanded + " exists. Choose another name (%p is the pid, %t the time) or add the option overwrite.",
                    e);
        } catch (IOException | InvalidPathException e) {
            throw new RecordingException("cannot write " + expanded + " (" + reason(e) + "). Choose another path.", e);
        }
    }

    /** Refuses a file that a live JVM is writing, as a child does that inherits its parent's options. */
    public static void requireNoWriter(Path file) {
        if (Writers.isWriting(file)) {
            throw new RecordingException(
                    "a live process is writing " + file + ". Choose another name (%p is the pid, %t the time).");
        }
    }

    public static String expand(String name) {
        return expand(name, name.contains("%p") ? ProcessHandle.current().pid() : 0);
    }

    /** For the recording of another process. */
    public static String expand(String name, long pid) {
        String expanded = name.replace("%%", "\0").replace("%p", Long.toString(pid));
        if (expanded.contains("%t")) {
            // In UTC: reading the default time zone would fix it before the application can choose one.
            String time = Instant.now().toString().substring(0, "2000-01-01T00:00:00".length());
            expanded = expanded.replace("%t", time.replace('T', '_').replace(':', '-'));
        }
        for (int at; (at = expanded.indexOf("%uD")) >= 0 && isEscape(expanded, at); ) {
            char half = (char) HexFormat.fromHexDigits(expanded, at + 2, at + ESCAPE_LENGTH);
            expanded = expanded.substring(0, at) + half + expanded.substring(at + ESCAPE_LENGTH);
        }
        return expanded.replace('\0', '%');
    }

    /** The JVM garbles an agent's options outside the Basic Multilingual Plane, so each surrogate goes as %uD83D. */
    public static String escape(String name) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            escaped.append(
                    Character.isSurrogate(letter)
                            ? "%u" + HexFormat.of().withUpperCase().toHexDigits(letter)
                            : letter);
        }
        return escaped.toString();
    }

    private static boolean isEscape(String name, int at) {
        return name.substring(at).matches("(?s)%uD\\p{XDigit}{3}.*");
    }

    /**
     * {@code Files.createFile} opens a channel, and {@code File.createNewFile} leaves a moment in which others can open
     * the file. So it is made in a private directory, and then given its name.
     */
    private static void createOwnerOnly(Path file) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        File directory =
                privateDirectory(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        File empty = new File(directory, "empty");
        try {
            empty.createNewFile();
            empty.setReadable(false, /* ownerOnly= */ false);
            empty.setWritable(false, /* ownerOnly= */ false);
            empty.setReadable(true, /* ownerOnly= */ true);
            empty.setWritable(true, /* ownerOnly= */ true);
            try {
                // Unlike a move, a link cannot replace a file that another JVM has made this very moment.
                Files.createLink(file, empty.toPath());
            } catch (FileSystemException takenOrUnsupported) {
                Files.move(empty.toPath(), file);
            }
        } finally {
            empty.delete();
            directory.delete();
        }
    }

    /** A new directory that only its owner can enter. The JDK's own method would start the security providers. */
    public static File privateDirectory(Path parent) throws IOException {
        Path directory = parent.resolve(".tenure_new" + Long.toHexString(System.nanoTime()));
        if (File.separatorChar == '/') {
            Files.createDirectory(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(directory);
        }
        return directory.toFile();
    }

    private static @Nullable String reason(Exception e) {
        if (e instanceof InvalidPathException) {
            return "the JVM's locale cannot spell it; LC_ALL=C.UTF-8 can";
        }
        if (e instanceof NoSuchFileException) {
            return "no such directory";
        }
        if (e instanceof AccessDeniedException || "Permission denied".equals(e.getMessage())) {
            return "permission denied";
        }
        return e instanceof FileSystemException failed ? failed.getReason() : e.getMessage();
    }
}
