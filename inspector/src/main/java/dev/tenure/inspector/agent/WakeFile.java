package dev.tenure.inspector.agent;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Proc;
import dev.tenure.protocol.Places;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The file that asks an agent from the launch to open its socket. It works where attaching is switched off. */
final class WakeFile implements AutoCloseable {
    private final Jvm jvm;
    private final Path file;

    WakeFile(Jvm jvm) {
        this.jvm = jvm;
        file = jvm.temporaryFile(jvm.places().wakeFile());
    }

    /** Whether the JVM has an agent that looks for the file. */
    static boolean isAwaited(Jvm jvm) {
        return Proc.AVAILABLE
                ? jvm.proc().threads().stream().anyMatch(thread -> thread.name().equals(Places.STANDBY_THREAD))
                : jvm.launch().options().stream()
                        .anyMatch(option -> option.text().matches("-javaagent:[^=]*tenure.*"));
    }

    /** Creates the file unless it is there; returns false if that cannot be done. */
    boolean create() {
        try {
            Files.createFile(file);
            if (Proc.AVAILABLE) {
                // So that the agent can delete it, if this command is killed.
                Files.setAttribute(file, "unix:uid", (int) jvm.proc().effective("Uid"), NOFOLLOW_LINKS);
            }
            return true;
        } catch (FileAlreadyExistsException | NoSuchFileException e) {
            // Another command has asked too, or the agent has taken the file already.
            return Files.isDirectory(jvm.temporaryFile(""));
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        file.toFile().delete();
    }
}
