package dev.tenure.analysis.gclog;

import dev.tenure.recording.InputFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a log, gzipped or not, in bounded memory. The JVM writes ASCII, so bytes outside it are dropped, and so
 * are NULs: logrotate's copytruncate leaves gigabytes of them before the first line.
 */
final class LogLines implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    /** Its last byte, in a log that was copied from a web page. */
    private static final byte NO_BREAK_SPACE = (byte) 0xa0;

    private final InputStream in;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final byte[] line = new byte[BUFFER_BYTES];
    private int position;
    private int limit;
    private boolean cut;

    LogLines(Path file) throws IOException {
        in = InputFiles.open(file);
    }

    /** The next line that is not empty, or null at the end. */
    @Nullable
    String next() throws IOException {
        int length = 0;
        while (position < limit || fill()) {
            for (int i = position; i < limit; i++) {
                byte b = buffer[i];
                if (b == '\n' || b == '\r') {
                    if (length > 0) {
                        position = i + 1;
                        return text(length);
                    }
                } else if ((b > 0 || b == NO_BREAK_SPACE) && length < line.length) {
                    line[length++] = b > 0 ? b : (byte) ' ';
                }
            }
            position = limit;
        }
        cut |= length > 0;
        return length > 0 ? text(length) : null;
    }

    /** Whether the file has ended in the middle of a line. */
    boolean wasCut() {
        return cut;
    }

    private String text(int length) {
        return Envelope.open(new String(line, 0, length, StandardCharsets.ISO_8859_1));
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = in.read(buffer);
        return limit > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
