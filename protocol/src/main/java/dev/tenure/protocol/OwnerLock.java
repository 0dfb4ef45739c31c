package dev.tenure.protocol;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A locked file, which shows that the temporary files beside it belong to a live process. The kernel drops the lock when
 * that process is killed, and unlike a pid it means the same in every container. The owner must not open the file a
 * second time: closing any descriptor of it would drop the lock.
 */
public final class OwnerLock implements Closeable {
    private final FileChannel channel;

    /** Creates and locks the file. Do this before making the files that it guards. */
    public OwnerLock(Path file) throws IOException {
        channel = FileChannel.open(file, CREATE_NEW, WRITE);
        try {
            channel.lock();
        } catch (IOException e) {
            // This file system cannot lock, so nobody will take the files for abandoned.
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // The lock is gone all the same.
        }
    }
}
