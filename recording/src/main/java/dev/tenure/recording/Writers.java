package dev.tenure.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Tells whether a live process is writing a recording.
 *
 * <p>File locks would be the usual way, but the agent asks before {@code main}, and the first {@code FileChannel} loads
 * the JDK's network library, which fixes {@code java.net.preferIPv4Stack}. So a writer is looked for in {@code /proc}.
 * One in another container or on another host cannot be seen there, and shows by the chunk that it adds each second.
 */
public final class Writers {
    /** A writer that cannot be seen, and has added nothing for so long, counts as dead. */
    public static final long SILENCE_MILLIS = 5_000;

    private static final long POLL_MILLIS = 50;

    private enum Evidence {
        NO_WRITER,
        OPEN_FOR_WRITING,
        WRITTEN_JUST_NOW
    }

    private Writers() {}

    /** Answers at once, and with yes when in doubt. */
    public static boolean mayBeWriting(Path file) {
        return evidence(file) != Evidence.NO_WRITER;
    }

    /** When in doubt, watches the file for up to five seconds. */
    public static boolean isWriting(Path file) {
        Evidence evidence = evidence(file);
        if (evidence != Evidence.WRITTEN_JUST_NOW) {
            return evidence == Evidence.OPEN_FOR_WRITING;
        }
        long length = file.toFile().length();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SILENCE_MILLIS);
        while (isFresh(file) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            if (file.toFile().length() != length) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is a regular file, and no link, that begins with the exact signature. */
    public static boolean isRecording(Path file) {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            return Arrays.equals(in.readNBytes(Format.SIGNATURE.length), Format.SIGNATURE);
        } catch (IOException e) {
            return false;
        }
    }

    private static Evidence evidence(Path file) {
        if (!Files.isRegularFile(file)) {
            return Evidence.NO_WRITER;
        }
        if (isOpenForWriting(file)) {
            return Evidence.OPEN_FOR_WRITING;
        }
        return isFresh(file) && mayBeUnfinished(file) ? Evidence.WRITTEN_JUST_NOW : Evidence.NO_WRITER;
    }

    private static boolean mayBeUnfinished(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return isRecording(file) && !RecordingReader.isFinished(in);
        } catch (IOException unreadable) {
            return true;
        }
    }

    private static boolean isFresh(Path file) {
        return System.currentTimeMillis() - file.toFile().lastModified() < SILENCE_MILLIS;
    }

    private static boolean isOpenForWriting(Path file) {
        for (String process : list(Path.of("/proc"))) {
            if (Character.isDigit(process.charAt(0))) {
                Path descriptors = Path.of("/proc", process, "fd");
                for (String descriptor : list(descriptors)) {
                    if (writesTo(descriptors.resolve(descriptor), file)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean writesTo(Path descriptor, Path file) {
        try {
            // The name comes first, as looking at a file on a dead network mount would hang.
            return Files.readSymbolicLink(descriptor).endsWith(file.getName(file.getNameCount() - 1))
                    && Files.isSameFile(descriptor, file)
                    && Files.getPosixFilePermissions(descriptor, NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private static String[] list(Path directory) {
        String[] names = new File(directory.toString()).list();
        return names == null ? new String[0] : names;
    }
}
