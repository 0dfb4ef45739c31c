package dev.tenure.agent.control;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tenure.agent.AgentException;
import dev.tenure.protocol.Places;
import dev.tenure.protocol.Wire;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** The directory that holds the control socket. Only the JVM's own user, and root, can enter it. */
final class SocketDirectory {
    private final Path directory = Path.of(
            Places.temporaryDirectory(),
            Places.socketDirectory(ProcessHandle.current().pid()));
    private final Path socket = directory.resolve(Places.SOCKET);

    /** Whether another copy of the agent serves this JVM already. */
    boolean isServed() {
        if (!Files.exists(socket)) {
            return false;
        }
        try {
            Wire.connect(socket).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    ServerSocketChannel bind() {
        try {
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                create();
                return server.bind(UnixDomainSocketAddress.of(socket));
            } catch (IOException e) {
                server.close();
                throw e;
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Leaves the file that the command renames to ask for the socket, and returns it. */
    File sleep() {
        try {
            create();
            return Files.createFile(directory.resolve(Places.ASLEEP)).toFile();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Always afresh: one that is there may have been left by a killed JVM, or planted by somebody else. */
    private void create() throws IOException {
        delete();
        if (File.separatorChar == '/') {
            Files.createDirectory(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(directory);
        }
    }

    private AgentException unusable(IOException cause) {
        return new AgentException(
                "the agent cannot make its socket in " + directory + " (" + cause
                        + "). Remove that directory, and check that its parent is writable.",
                cause);
    }

    void delete() {
        if (Files.isDirectory(directory, NOFOLLOW_LINKS)) {
            for (String name : List.of(Places.SOCKET, Places.ASLEEP, Places.WOKEN)) {
                directory.resolve(name).toFile().delete();
            }
        }
        directory.toFile().delete();
    }
}
