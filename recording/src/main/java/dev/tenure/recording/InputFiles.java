package dev.tenure.recording;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens a file or a pipe, gzipped or not. */
public final class InputFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    private InputFiles() {}

    /** A gzip stream that was cut short just ends, as a plain file would. */
    public static InputStream open(Path file) throws IOException {
        // Not Files.newInputStream, which seeks and so fails on a pipe.
        PushbackInputStream raw = new PushbackInputStream(new FileInputStream(file.toFile()), 2);
        try {
            byte[] magic = raw.readNBytes(2);
            raw.unread(magic);
            if (magic.length < 2 || magic[0] != 0x1f || magic[1] != (byte) 0x8b) {
                return raw;
            }
            return new GZIPInputStream(raw, BUFFER_BYTES) {
                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    try {
                        return super.read(buffer, offset, length);
                    } catch (EOFException cut) {
                        return -1;
                    }
                }
            };
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }
}
