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
import java.util.zip.DeflaterOutputStream;

/** Appends events to a recording. What has been flushed can be read, whatever happens next. Not thread-safe. */
public final class RecordingWriter implements Closeable {
    private static final int CHUNK_BYTES = 128 << 10;

    private static final class Events extends ByteArrayOutputStream {
        void writeFirst(int bytes, OutputStream to) throws IOException {
            to.write(buf, 0, bytes);
        }
    }

    private final OutputStream out;
    private final Events events = new Events();
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private final Deflater deflater = new Deflater();
    private JsonGenerator cbor;
    private FieldWriter fields;

    /** The bytes of whole events. The heap may run out in the middle of the next, which must not reach the file. */
    private int whole;

    private boolean torn;

    public RecordingWriter(OutputStream out) throws IOException {
        this.out = out;
        cbor = generator();
        fields = new FieldWriter(cbor);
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

    public void write(Event event) throws IOException {
        if (torn) {
            flush();
        }
        torn = true;
        cbor.writeStartArray();
        Encoder.encode(event, fields);
        cbor.writeEndArray();
        cbor.flush();
        whole = events.size();
        torn = false;
        if (events.size() >= CHUNK_BYTES) {
            flush();
        }
    }

    /** Ends the chunk and hands it to the stream. */
    public void flush() throws IOException {
        if (whole > 0) {
            writeChunk();
        }
        whole = 0;
        events.reset();
        cbor = torn ? generator() : cbor;
        torn = true; // until the steps start afresh too
        fields = new FieldWriter(cbor);
        torn = false;
    }

    private void writeChunk() throws IOException {
        chunk.reset();
        deflater.reset();
        try (DeflaterOutputStream compressing = new DeflaterOutputStream(chunk, deflater)) {
            events.writeFirst(whole, compressing);
        }
        // The complement tells a damaged length from a file that ends early.
        out.write(ByteBuffer.allocate(8)
                .putInt(chunk.size())
                .putInt(~chunk.size())
                .array());
        chunk.writeTo(out);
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
