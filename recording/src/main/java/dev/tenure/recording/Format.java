package dev.tenure.recording;

import java.nio.charset.StandardCharsets;

/** The constants of the file's outer layer: a signature, a version, then compressed chunks of events. */
public final class Format {
    public static final int VERSION = 2;

    /** The line ends show a transfer in text mode, as PNG's do. */
    static final byte[] SIGNATURE = {(byte) 0x89, 'T', 'E', 'N', 'U', 'R', 'E', '\r', '\n', 0x1a, '\n'};

    /** The most that a chunk may hold, compressed or not. */
    static final int MAX_CHUNK_BYTES = 8 << 20;

    private Format() {}

    /** Whether a file that starts with these bytes is meant as a recording, though it may be damaged. */
    public static boolean isRecording(byte[] head) {
        // A text editor turns the first byte into several, or puts a byte-order mark before it.
        int name = new String(head, 0, Math.min(head.length, 16), StandardCharsets.ISO_8859_1).indexOf("TENURE");
        return name > 0 && head[name - 1] < 0;
    }
}
