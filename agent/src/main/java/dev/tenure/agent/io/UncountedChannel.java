package dev.tenure.agent.io;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import jdk.internal.misc.Unsafe;

/**
 * Reads and writes a channel through native memory of its own. Before JDK 25, a channel copies a heap buffer through a
 * direct one, which counts against the application's {@code MaxDirectMemorySize}; at that limit the JDK forces a full
 * collection, and then throws.
 */
public final class UncountedChannel implements ByteChannel {
    private static final int LARGEST_TRANSFER = 64 << 10;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long ADDRESS = UNSAFE.objectFieldOffset(Buffer.class, "address");
    private static final long CAPACITY = UNSAFE.objectFieldOffset(Buffer.class, "capacity");

    private final ByteChannel channel;

    public UncountedChannel(ByteChannel channel) {
        this.channel = channel;
    }

    @Override
    public int read(ByteBuffer destination) throws IOException {
        int size = Math.min(destination.remaining(), LARGEST_TRANSFER);
        long address = UNSAFE.allocateMemory(size);
        try {
            ByteBuffer direct = wrap(address, size);
            int read = channel.read(direct);
            destination.put(direct.flip());
            return read;
        } finally {
            UNSAFE.freeMemory(address);
        }
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        int size = Math.min(source.remaining(), LARGEST_TRANSFER);
        long address = UNSAFE.allocateMemory(size);
        try {
            int written = channel.write(wrap(address, size)
                    .put(source.slice(source.position(), size))
                    .flip());
            source.position(source.position() + written);
            return written;
        } finally {
            UNSAFE.freeMemory(address);
        }
    }

    /** Makes what JNI's {@code NewDirectByteBuffer} does, whose constructor is private and differs between JDKs. */
    private static ByteBuffer wrap(long address, int size) throws IOException {
        try {
            ByteBuffer buffer = (ByteBuffer) UNSAFE.allocateInstance(Class.forName("java.nio.DirectByteBuffer"));
            UNSAFE.putLong(buffer, ADDRESS, address);
            UNSAFE.putInt(buffer, CAPACITY, size);
            return buffer.clear();
        } catch (ReflectiveOperationException e) {
            throw new IOException("this JDK has no direct buffer that the agent knows", e);
        }
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
