package dev.tenure.agent.control;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tenure.agent.AgentException;
import dev.tenure.protocol.Places;
import dev.tenure.protocol.Wire;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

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
            // Always made afresh: one that is there was left by a killed JVM, or planted by somebody else.
            delete();
            if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectory(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectory(directory);
            }
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                return server.bind(UnixDomainSocketAddress.of(socket));
            } catch (IOException e) {
                server.close();
                throw e;
            }
        } catch (IOException e) {
            throw new AgentException(
                    "the agent cannot make its socket in " + directory + " (" + e
                            + "). Remove that directory, and check that its parent is writable.",
                    e);
        }
    }

    void delete() {
        if (Files.isDirectory(directory, NOFOLLOW_LINKS)) {
            socket.toFile().delete();
        }
        directory.toFile().delete();
    }
}
