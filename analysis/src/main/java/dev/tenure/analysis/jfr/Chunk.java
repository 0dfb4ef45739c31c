package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * A JFR file is a row of chunks, each of which can be read alone.
 *
 * @param finished false if the JVM was still writing it; it is then whole up to its last flush
 */
record Chunk(Path file, long offset, long bytes, long startNanos, long nanos, boolean finished) {
    static final int MAGIC = 'F' << 24 | 'L' << 16 | 'R' << 8;

    // Offsets in the header.
    private static final int MAJOR_VERSION = 4;
    private static final int BYTES = 8;
    private static final int METADATA = 24;
    private static final int START = 32;
    private static final int DURATION = 40;
    static final int STATE = 64;
    private static final int HEADER_BYTES = 68;

    private static final int CHECKPOINT_EVENT = 1;
    private static final int FLUSH = 1;

    long endNanos() {
        return startNanos + nanos;
    }

    /** How many times the JDK's reader reports a flush if it reads all of this chunk; -1 if its events do not line up. */
    int flushes() throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer events = channel.map(FileChannel.MapMode.READ_ONLY, offset, bytes);
            int flushes = 1;
            for (int at = HEADER_BYTES; at < bytes; ) {
                long size = varint(events.position(at));
                if (size <= 0 || size > bytes - at) {
                    return -1;
                }
                if (varint(events) == CHECKPOINT_EVENT) {
                    // Its time, its duration and the link to the one before come first.
                    for (int field = 0; field < 3; field++) {
                        varint(events);
                    }
                    flushes += events.get() & FLUSH;
                }
                at += (int) size;
            }
            return flushes;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return -1;
        }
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

    /** Adds the chunks of a file, and returns whether any of its end had to be left out. */
    static boolean list(Path file, String name, List<Chunk> chunks) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            for (long offset = 0; offset < channel.size(); ) {
                ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
                if (channel.read(header, offset) < HEADER_BYTES || header.getInt(0) != MAGIC) {
                    return true;
                }
                if (header.getShort(MAJOR_VERSION) == 0) {
                    throw new AnalysisException(
                            name + " has the format of Oracle JDK 7 and 8, which Tenure cannot read."
                                    + " Give that JVM's GC log.");
                }
                long bytes = header.getLong(BYTES);
                if (bytes <= HEADER_BYTES || bytes > channel.size() - offset || header.getLong(METADATA) == 0) {
                    return true;
                }
                boolean finished = header.get(STATE) == 0;
                chunks.add(new Chunk(file, offset, bytes, header.getLong(START), header.getLong(DURATION), finished));
                if (!finished) {
                    return true;
                }
                offset += bytes;
            }
            return false;
        }
    }
}
