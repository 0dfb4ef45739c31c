package dev.tenure.recording;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Creates the file of a recording, readable by its owner alone. */
public final class OutputFile {
    private OutputFile() {}

    /** In the name, {@code %p} is the process id, {@code %t} the time and {@code %%} a percent sign. */
    public static OutputStream create(String name, boolean overwrite) {
        String expanded = expand(name);
        try {
            Path file = Path.of(expanded);
            if (overwrite && Files.isRegularFile(file)) {
                // Truncating would keep the old permissions.
                Files.delete(file);
            }
            if (!overwrite || !Files.exists(file)) {
                Files.createFile(file, ownerOnly());
            }
            // Not a channel, which an interrupt from the application would close.
            return new FileOutputStream(file.toFile(), /* append= */ true);
        } catch (FileAlreadyExistsException e) {
            throw new RecordingException(
                    expanded + " exists. Choose another name (%p is the pid, %t the time) or add the option overwrite.",
                    e);
        } catch (IOException | InvalidPathException e) {
            throw new RecordingException("cannot write " + expanded + " (" + reason(e) + "). Choose another path.", e);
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
        return expanded.replace('\0', '%');
    }

    private static FileAttribute<?>[] ownerOnly() {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    private static @Nullable String reason(Exception e) {
        if (e instanceof NoSuchFileException) {
            return "no such directory";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof FileSystemException failed ? failed.getReason() : e.getMessage();
    }
}
