package dev.tenure.analysis.jfr;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event of a chunk that holds pools of constants, such as classes or stacks.
 *
 * @param at its offset in the chunk
 * @param head its fields before the count of pools, without its size
 * @param onlyPool the type of its constants, if it has one pool; otherwise -1
 * @param flushes whether the JDK's reader reports a flush when it passes it
 */
record Checkpoint(int at, int bytes, byte[] head, long onlyPool, boolean flushes) {
    private static final int TYPE = 1;
    private static final int FLUSH = 1;
    private static final int PADDED_BYTES = 5;
    private static final int NO_SUCH_TYPE = Integer.MAX_VALUE;

    /** Walks the chunk's events by their sizes. Null if they do not line up. */
    static @Nullable List<Checkpoint> of(Chunk chunk) throws IOException {
        try (FileChannel channel = FileChannel.open(chunk.file())) {
            ByteBuffer events = channel.map(FileChannel.MapMode.READ_ONLY, chunk.offset(), chunk.bytes());
            List<Checkpoint> checkpoints = new ArrayList<>();
            for (int at = Chunk.HEADER_BYTES; at < chunk.bytes(); ) {
                long size = varint(events.position(at));
                if (size <= 0 || size > chunk.bytes() - at) {
                    return null;
                }
                int from = events.position();
                if (varint(events) == TYPE) {
                    checkpoints.add(read(events, at, (int) size, from));
                }
                at += (int) size;
            }
            return checkpoints;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return null;
        }
    }

    private static Checkpoint read(ByteBuffer events, int at, int size, int from) {
        // Its time, its duration and the link to the one before come first.
        for (int field = 0; field < 3; field++) {
            varint(events);
        }
        boolean flushes = (events.get() & FLUSH) != 0;
        byte[] head = new byte[events.position() - from];
        events.get(from, head);
        return new Checkpoint(at, size, head, varint(events) == 1 ? varint(events) : -1, flushes);
    }

    /** Overwrites it with an empty checkpoint and an event of no known type, so that all offsets stay as they are. */
    void empty(FileChannel file, long chunkOffset) throws IOException {
        int emptyBytes = PADDED_BYTES + head.length + 1;
        ByteBuffer patch = ByteBuffer.allocate(emptyBytes + 2 * PADDED_BYTES);
        if (patch.capacity() <= bytes) {
            putPadded(patch, emptyBytes).put(head).put((byte) 0);
            putPadded(putPadded(patch, bytes - emptyBytes), NO_SUCH_TYPE);
            file.write(patch.flip(), chunkOffset + at);
        }
    }

    private static ByteBuffer putPadded(ByteBuffer buffer, int value) {
        for (int i = 0; i < PADDED_BYTES; i++) {
            buffer.put((byte) ((value >>> (7 * i) & 0x7f) | (i < PADDED_BYTES - 1 ? 0x80 : 0)));
        }
        return buffer;
    }

    private static long varint(ByteBuffer buffer) {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte part = buffer.get();
            value |= (part & 0x7fL) << shift;
            if (part >= 0) {
                return value;
            }
        }
        return value | (long) buffer.get() << 56;
    }
}
