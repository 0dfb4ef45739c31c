package dev.tenure.agent.control;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tenure.agent.AgentException;
import dev.tenure.protocol.OwnerLock;
import dev.tenure.protocol.Places;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/**
 * The directory that holds the control socket. Only the JVM's own user, and root, can enter it. A JVM with the same pid
 * in another container may have its socket there too.
 */
final class SocketDirectory {
    private static final int SPARE_THREADS = 16;
    private static final boolean POSIX = File.separatorChar == '/';
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private final Places places = Standby.ownPlaces();
    private final Path directory = Path.of(Places.temporaryDirectory(), places.socketDirectory());
    private final Path socket = directory.resolve(places.socket());
    private final Path lockFile = directory.resolve(places.socketLock());
    private @Nullable OwnerLock lock;

    /**
     * Whether this or another copy of the agent serves this JVM already. Connecting would not do as a test, as an agent
     * leaves with its last client. Opening the lock file would drop the lock.
     */
    boolean isServed() {
        if (!Files.exists(socket, NOFOLLOW_LINKS)) {
            return false;
        }
        // The agent's threads are all in one group, and this may be the JVM's attach listener, which is in it too.
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        Thread[] threads = new Thread[group.activeCount() + SPARE_THREADS];
        for (int i = group.enumerate(threads, /* recurse= */ false) - 1; i >= 0; i--) {
            if (threads[i].getName().equals("tenure-" + ControlServer.ACCEPTING_JOB)) {
                return true;
            }
        }
        return false;
    }

    ServerSocketChannel bind() {
        try {
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                create();
                lock = new OwnerLock(lockFile);
                return server.bind(UnixDomainSocketAddress.of(socket));
            } catch (IOException e) {
                server.close();
                delete();
                throw e;
            }
        } catch (IOException e) {
            throw new AgentException(
                    "the agent cannot make its socket in " + directory + " (" + e
                            + "). Remove that directory, and check that its parent is writable.",
                    e);
        }
    }

    /** What is there already may have been left by a killed JVM, or planted by somebody else. */
    private void create() throws IOException {
        delete();
        if (isOurs()) {
            return;
        }
        if (POSIX) {
            Files.createDirectory(directory, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        } else {
            Files.createDirectory(directory);
        }
    }

    private boolean isOurs() throws IOException {
        return Files.isDirectory(directory, NOFOLLOW_LINKS)
                && (!POSIX
                        || ((int) Files.getAttribute(directory, "unix:uid", NOFOLLOW_LINKS) == (int) VM.geteuid()
                                && Files.getPosixFilePermissions(directory, NOFOLLOW_LINKS)
                                        .equals(OWNER_ONLY)));
    }

    /** The directory itself stays if another container's socket is in it. */
    void delete() {
        try {
            if (isOurs()) {
                socket.toFile().delete();
                lockFile.toFile().delete();
            }
        } catch (IOException e) {
            // It has gone already.
        }
        directory.toFile().delete();
        if (lock != null) {
            lock.close();
        }
    }
}
