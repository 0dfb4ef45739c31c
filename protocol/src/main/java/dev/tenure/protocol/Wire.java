package dev.tenure.protocol;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** Messages over a Unix socket: a kind, a length and a body each. One thread may receive while others send. */
@SuppressWarnings("EnumOrdinal") // the order of the kinds is part of the protocol
public final class Wire implements Closeable {
    private static final int HEADER_BYTES = 1 + Integer.BYTES;
    private static final int LARGEST_BODY = 4 << 20;

    private final SocketChannel channel;
    private final ByteChannel transfers;

    /** @param transfers reads and writes that channel */
    public Wire(SocketChannel channel, ByteChannel transfers) {
        this.channel = channel;
        this.transfers = transfers;
    }

    public static Wire connect(Path socket) throws IOException {
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        return new Wire(channel, channel);
    }

    public synchronized void send(Message message) throws IOException {
        byte[] body = message.body();
        write(ByteBuffer.allocate(HEADER_BYTES)
                .put((byte) message.kind().ordinal())
                .putInt(body.length)
                .flip());
        write(ByteBuffer.wrap(body));
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            transfers.write(bytes);
        }
    }

    /** Waits for the next message; throws {@link EOFException} when the other side has hung up. */
    public Message receive() throws IOException {
        ByteBuffer header = read(HEADER_BYTES);
        int kind = header.get();
        int length = header.getInt();
        if (kind < 0 || kind >= Message.Kind.values().length || length < 0 || length > LARGEST_BODY) {
            throw new IOException("the other side does not speak Tenure's protocol");
        }
        return new Message(Message.Kind.values()[kind], read(length).array());
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (transfers.read(bytes) < 0) {
                throw new EOFException("the other side hung up");
            }
        }
        return bytes.flip();
    }

    /** Says that nothing more will be sent; what the other side sends can still be read. */
    public void hangUp() {
        try {
            channel.shutdownOutput();
        } catch (IOException e) {
            // The other side went first.
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing is buffered, so nothing is lost.
        }
    }
}
