package dev.tenure.inspector.agent;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tenure.inspector.attach.Jvm;
import dev.tenure.protocol.OwnerLock;
import dev.tenure.protocol.Places;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Removes what killed commands and JVMs left in a JVM's temporary directory. Files are abandoned when nobody holds their
 * {@link OwnerLock}. Only Tenure's own names are removed, relative to open directories, so that no link is followed.
 */
final class Leftovers implements AutoCloseable {
    /** What is about to be locked or used is left alone for so long. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final List<String> STAGED = List.of(Places.AGENT_JAR, Places.STUB_JAR, Places.FAILURE);

    /** Held open, because the path to it, through the JVM's entry in {@code /proc}, goes when the JVM does. */
    private @Nullable DirectoryStream<Path> temporary;

    @SuppressWarnings("StreamResourceLeak")
    Leftovers(Jvm jvm) {
        try {
            temporary = Files.newDirectoryStream(jvm.temporaryFile(""));
        } catch (IOException e) {
            // What cannot be listed cannot be cleaned.
        }
    }

    /** Works once, as the directory can be listed only once. */
    void remove() {
        if (temporary instanceof SecureDirectoryStream<Path> parent) {
            for (String name : names(parent, ".tenure_")) {
                try {
                    if (name.startsWith(Places.WAKE_PREFIX) && isOld(parent, name)) {
                        parent.deleteFile(Path.of(name));
                    } else if (name.startsWith(".tenure_new") && isOld(parent, name)) {
                        removeUnpacked(parent, name);
                    } else if (name.startsWith(Places.SOCKET_DIRECTORY_PREFIX)
                            || name.startsWith(Places.STAGING_PREFIX)) {
                        removeDirectory(parent, name);
                    }
                } catch (IOException e) {
                    // It is another user's, is still in use, or has just gone.
                }
            }
        }
    }

    /** An agent needs such a directory for a moment, to load its native library or to create a file. */
    private static void removeUnpacked(SecureDirectoryStream<Path> parent, String name) throws IOException {
        try (SecureDirectoryStream<Path> directory = parent.newDirectoryStream(Path.of(name), NOFOLLOW_LINKS)) {
            for (String file : names(directory, "")) {
                if (file.equals("empty") || file.equals("directive") || file.startsWith("libjffi.")) {
                    directory.deleteFile(Path.of(file));
                }
            }
        }
        parent.deleteDirectory(Path.of(name));
    }

    private static void removeDirectory(SecureDirectoryStream<Path> parent, String name) throws IOException {
        if (!attributes(parent, name).isDirectory()) {
            return;
        }
        boolean abandoned = isOld(parent, name);
        try (SecureDirectoryStream<Path> directory = parent.newDirectoryStream(Path.of(name), NOFOLLOW_LINKS)) {
            List<String> files = names(directory, "");
            for (String lock : files) {
                if (lock.startsWith(Places.LOCK)) {
                    List<String> guarded = new ArrayList<>(
                            lock.equals(Places.LOCK)
                                    ? STAGED
                                    : List.of(Places.SOCKET + lock.substring(Places.LOCK.length())));
                    guarded.retainAll(files);
                    // A lock that guards nothing yet may be one that its owner is about to take.
                    abandoned |=
                            (!guarded.isEmpty() || isOld(directory, lock)) && removeIfFree(directory, lock, guarded);
                }
            }
        }
        if (abandoned) {
            // This fails unless it is empty.
            parent.deleteDirectory(Path.of(name));
        }
    }

    private static boolean removeIfFree(SecureDirectoryStream<Path> directory, String lock, List<String> guarded)
            throws IOException {
        if (!attributes(directory, lock).isRegularFile()) {
            return false;
        }
        try (SeekableByteChannel channel =
                directory.newByteChannel(Path.of(lock), Set.of(READ, WRITE, NOFOLLOW_LINKS))) {
            if (!(channel instanceof FileChannel file) || file.tryLock() == null) {
                return false;
            }
            for (String name : guarded) {
                directory.deleteFile(Path.of(name));
            }
            directory.deleteFile(Path.of(lock));
            return true;
        }
    }

    private static List<String> names(DirectoryStream<Path> directory, String prefix) {
        List<String> names = new ArrayList<>();
        try {
            for (Path file : directory) {
                String name = String.valueOf(file.getFileName());
                // Any other is not Tenure's, and might not even be a valid path in this locale.
                if (name.startsWith(prefix) && name.chars().allMatch(character -> character < 128)) {
                    names.add(name);
                }
            }
        } catch (DirectoryIteratorException e) {
            // The rest is left to the next command.
        }
        return names;
    }

    private static boolean isOld(SecureDirectoryStream<Path> directory, String name) throws IOException {
        return System.currentTimeMillis()
                        - attributes(directory, name).lastModifiedTime().toMillis()
                > GRACE.toMillis();
    }

    private static BasicFileAttributes attributes(SecureDirectoryStream<Path> directory, String name)
            throws IOException {
        return directory
                .getFileAttributeView(Path.of(name), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                .readAttributes();
    }

    @Override
    public void close() {
        try {
            if (temporary != null) {
                temporary.close();
            }
        } catch (IOException e) {
            // Nothing was written through it.
        }
    }
}
