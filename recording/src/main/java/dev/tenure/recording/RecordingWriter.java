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

    private final OutputStream out;
    private final ByteArrayOutputStream events = new ByteArrayOutputStream();
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private final Deflater deflater = new Deflater();
    private final JsonGenerator cbor;
    private FieldWriter fields;

    public RecordingWriter(OutputStream out) throws IOException {
        this.out = out;
        // Not through the factory, which would load every parser into the recorded JVM.
        IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false);
        cbor = new CBORGenerator(
                context,
                JsonGenerator.Feature.collectDefaults(),
                CBORGenerator.Feature.collectDefaults(),
                null,
                events);
        fields = new FieldWriter(cbor);
        out.write(ByteBuffer.allocate(Format.SIGNATURE.length + 1)
                .put(Format.SIGNATURE)
                .put((byte) Format.VERSION)
                .array());
    }

    public void write(Event event) throws IOException {
        cbor.writeStartArray();
        Encoder.encode(event, fields);
        cbor.writeEndArray();
        if (events.size() >= CHUNK_BYTES) {
            flush();
        }
    }

    /** Ends the chunk and hands it to the stream. */
    public void flush() throws IOException {
        cbor.flush();
        if (events.size() == 0) {
            return;
        }
        chunk.reset();
        deflater.reset();
        try (DeflaterOutputStream compressing = new DeflaterOutputStream(chunk, deflater)) {
            events.writeTo(compressing);
        }
        // The complement tells a damaged length from a file that ends early.
        out.write(ByteBuffer.allocate(8)
                .putInt(chunk.size())
                .putInt(~chunk.size())
                .array());
        chunk.writeTo(out);
        out.flush();
        events.reset();
        fields = new FieldWriter(cbor);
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
