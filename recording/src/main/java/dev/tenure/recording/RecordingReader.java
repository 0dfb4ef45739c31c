package dev.tenure.recording;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import dev.tenure.recording.event.End;
import dev.tenure.recording.event.Event;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a recording's events in order, one chunk in memory at a time. A file that ends early is read that far. */
public final class RecordingReader {
    private static final CBORFactory CBOR = new CBORFactory();
    private static final int TAIL_CHUNKS = 4;

    private final String name;
    private final InputStream in;
    private long offset;

    private RecordingReader(String name, InputStream in) {
        this.name = name;
        this.in = in;
    }

    /** Throws {@link RecordingException} if the file cannot be read, or is not a sound recording. */
    public static void read(Path file, Consumer<Event> consumer) {
        open(file, reader -> reader.readChunks(consumer, Long.MAX_VALUE));
    }

    /** The events that the agent wrote at once when it began the file. */
    static List<Event> head(Path file) {
        List<Event> events = new ArrayList<>();
        open(file, reader -> reader.readChunks(events::add, 1));
        return events;
    }

    /** The events of the last few chunks. The others are passed over undecoded, which takes next to no time. */
    static List<Event> tail(Path file) {
        List<Event> events = new ArrayList<>();
        open(file, reader -> reader.readLastChunks(events::add));
        return events;
    }

    /** Whether the recording has its end, so that nobody is writing it any more. */
    static boolean isFinished(InputStream in) throws IOException {
        List<Event> events = new ArrayList<>();
        try {
            new RecordingReader("", in).readLastChunks(events::add);
        } catch (RecordingException damaged) {
            return false;
        }
        return !events.isEmpty() && events.get(events.size() - 1) instanceof End;
    }

    /** Whether the file is meant as a recording, though it may be damaged. A pipe is not looked into. */
    public static boolean isRecording(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = InputFiles.open(file)) {
            return Format.isRecording(in.readNBytes(16));
        } catch (IOException e) {
            return false;
        }
    }

    private interface Use {
        void of(RecordingReader reader) throws IOException;
    }

    private static void open(Path file, Use use) {
        if (Files.isDirectory(file)) {
            throw new RecordingException(file + " is a directory. Name a recording in it.");
        }
        try {
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            try (InputStream in = InputFiles.open(file)) {
                use.of(new RecordingReader(file.toString(), in));
            }
        } catch (NoSuchFileException e) {
            throw new RecordingException(file + " does not exist. Check the name, or make it with 'tenure record'.", e);
        } catch (AccessDeniedException e) {
            throw new RecordingException(
                    file + " cannot be read: only its owner may. Run as that user, or chown it.", e);
        } catch (IOException e) {
            throw new RecordingException(file + " cannot be read: " + e.getMessage() + ". Check the file.", e);
        }
    }

    /** As {@link #read(Path, Consumer)}, with the name to use in messages. */
    public static void read(String name, InputStream in, Consumer<Event> consumer) throws IOException {
        new RecordingReader(name, in).readChunks(consumer, Long.MAX_VALUE);
    }

    private void readChunks(Consumer<Event> consumer, long most) throws IOException {
        checkHeader();
        byte[] chunk;
        for (long count = 0; count < most && (chunk = nextChunk()) != null; count++) {
            decode(chunk, consumer);
            offset += 8 + chunk.length;
        }
    }

    private void readLastChunks(Consumer<Event> consumer) throws IOException {
        checkHeader();
        Deque<byte[]> last = new ArrayDeque<>();
        for (byte[] chunk; (chunk = nextChunk()) != null; ) {
            last.add(chunk);
            if (last.size() > TAIL_CHUNKS) {
                last.remove();
            }
        }
        last.forEach(chunk -> decode(chunk, consumer));
    }

    private void checkHeader() throws IOException {
        int length = Format.SIGNATURE.length;
        byte[] header = in.readNBytes(length + 1);
        offset = header.length;
        if (header.length == 0) {
            throw new RecordingException(name + " is empty: the JVM ended before the agent wrote to it. Record again.");
        }
        if (!Format.isRecording(header)) {
            throw new RecordingException(name + " is not a Tenure recording. Make one with 'tenure record'.");
        }
        if (header.length <= length) {
            throw new RecordingException(name + " ends within its header. Copy it again, or record again.");
        }
        if (!Arrays.equals(header, 0, length, Format.SIGNATURE, 0, length)) {
            throw new RecordingException(name + " was changed by being handled as text. Copy it again, as binary.");
        }
        int version = Byte.toUnsignedInt(header[length]);
        if (version > Format.VERSION) {
            throw new RecordingException(name + " has format version " + version + ", and this Tenure reads up to "
                    + Format.VERSION + ". Upgrade Tenure.");
        }
    }

    private byte @Nullable [] nextChunk() throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(8));
        if (header.remaining() < 8) {
            return null;
        }
        int length = header.getInt();
        int complement = header.getInt();
        if (length == 0 && complement == 0 && onlyZerosFollow()) {
            return null;
        }
        if (length != ~complement || length < 0 || length > Format.MAX_CHUNK_BYTES) {
            throw corrupt(new IOException("bad chunk length"));
        }
        byte[] chunk = in.readNBytes(length);
        return chunk.length < length ? null : chunk;
    }

    /** A file system that lost power may leave zeros where the last writes should be. */
    private boolean onlyZerosFollow() throws IOException {
        byte[] block;
        do {
            block = in.readNBytes(8192);
        } while (block.length > 0 && Arrays.equals(block, new byte[block.length]));
        return block.length == 0;
    }

    private void decode(byte[] chunk, Consumer<Event> consumer) {
        try (InputStream inflating = new InflaterInputStream(new ByteArrayInputStream(chunk))) {
            // Read to the end first: that verifies the checksum before any event is believed.
            byte[] events = inflating.readNBytes(Format.MAX_CHUNK_BYTES + 1);
            if (events.length > Format.MAX_CHUNK_BYTES) {
                throw new IOException("chunk too large");
            }
            try (JsonParser cbor = CBOR.createParser(events)) {
                for (FieldReader fields = new FieldReader(cbor); !fields.atEnd(); fields.leaveArray()) {
                    fields.enterArray();
                    Event event = Decoder.decode(fields);
                    if (event != null) {
                        consumer.accept(event);
                    }
                }
            }
        } catch (IOException e) {
            throw corrupt(e);
        }
    }

    private RecordingException corrupt(IOException cause) {
        return new RecordingException(
                name + " is corrupt after byte " + offset + ". Copy it again, or keep the sound part with 'head -c "
                        + offset + "'.",
                cause);
    }
}
