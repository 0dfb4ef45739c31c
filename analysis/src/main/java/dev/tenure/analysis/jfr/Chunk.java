package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import java.io.IOException;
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
    static final int LAST_CHECKPOINT = 16;
    private static final int METADATA = 24;
    private static final int START = 32;
    private static final int DURATION = 40;
    static final int STATE = 64;
    static final int HEADER_BYTES = 68;

    long endNanos() {
        return startNanos + nanos;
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
