package dev.tenure.recording;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import dev.tenure.recording.event.Event;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** Appends events to a recording. What has been flushed can be read, whatever happens next. Not thread-safe. */
public final class RecordingWriter implements Closeable {
    private static final int CHUNK_BYTES = 32 << 10;

    private static final int LENGTHS_BYTES = 8;

    private static final class Events extends ByteArrayOutputStream {
        void giveFirst(int bytes, Deflater to) {
            to.setInput(buf, 0, bytes);
        }
    }

    private final OutputStream out;
    private final Events events = new Events();
    private final Deflater deflater = new Deflater();
    private ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    private JsonGenerator cbor;

    /** Null between chunks, as each starts its steps afresh. */
    private @Nullable FieldWriter fields;

    /** The bytes of whole events. The heap may run out in the middle of the next, which must not reach the file. */
    private int whole;

    private boolean torn;

    public RecordingWriter(OutputStream out) throws IOException {
        this.out = out;
        cbor = generator();
        out.write(ByteBuffer.allocate(Format.SIGNATURE.length + 1)
                .put(Format.SIGNATURE)
                .put((byte) Format.VERSION)
                .array());
    }

    private JsonGenerator generator() {
        // Not through the factory, which would load every parser into the recorded JVM.
        IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false);
        return new CBORGenerator(
                context,
                JsonGenerator.Feature.collectDefaults(),
                CBORGenerator.Feature.collectDefaults(),
                null,
                events);
    }

    /** If the heap runs out meanwhile, none of the event is written. */
    public void write(Event event) throws IOException {
        if (torn || events.size() >= CHUNK_BYTES) {
            flush();
            cbor = torn ? generator() : cbor;
        }
        torn = true;
        fields = fields == null ? new FieldWriter(cbor) : fields;
        cbor.writeStartArray();
        Encoder.encode(event, fields);
        cbor.writeEndArray();
        cbor.flush();
        whole = events.size();
        torn = false;
    }

    /** Ends the chunk and hands it to the stream. It needs no memory, unless the events hardly compress. */
    public void flush() throws IOException {
        if (whole > 0) {
            writeChunk();
        }
        whole = 0;
        events.reset();
        fields = null;
    }

    @SuppressWarnings("ByteBufferBackingArray") // allocated here
    private void writeChunk() throws IOException {
        deflater.reset();
        events.giveFirst(whole, deflater);
        deflater.finish();
        chunk.clear().position(LENGTHS_BYTES);
        for (deflater.deflate(chunk); !deflater.finished(); deflater.deflate(chunk)) {
            chunk = chunk.hasRemaining()
                    ? chunk
                    : ByteBuffer.allocate(2 * chunk.capacity()).put(chunk.flip());
        }
        int length = chunk.position() - LENGTHS_BYTES;
        // The complement tells a damaged length from a file that ends early.
        out.write(chunk.putInt(0, length).putInt(4, ~length).array(), 0, chunk.position());
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        } finally {
            deflater.end();
        }
    }
}
