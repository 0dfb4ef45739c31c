package dev.tenure.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the fields of events as CBOR values. */
final class FieldWriter {
    /** Longer names are cut, which keeps every chunk within its limit. */
    private static final int MAX_TEXT = 1024;

    interface Item<T> {
        void write(T item, FieldWriter out) throws IOException;
    }

    private final JsonGenerator cbor;
    private final long[] previous = new long[Series.COUNT];

    FieldWriter(JsonGenerator cbor) {
        this.cbor = cbor;
    }

    FieldWriter number(long value) throws IOException {
        cbor.writeNumber(value);
        return this;
    }

    FieldWriter delta(Series series, long value) throws IOException {
        long step = value - previous[series.id];
        previous[series.id] = value;
        return number(step);
    }

    FieldWriter flag(boolean value) throws IOException {
        cbor.writeBoolean(value);
        return this;
    }

    FieldWriter text(String value) throws IOException {
        // Through bytes, as CBOR refuses the lone surrogate that a thread's name may hold.
        byte[] utf8 = value.substring(0, Math.min(value.length(), MAX_TEXT)).getBytes(StandardCharsets.UTF_8);
        cbor.writeUTF8String(utf8, 0, utf8.length);
        return this;
    }

    @SuppressWarnings("EnumOrdinal") // the order of these enums is part of the format
    FieldWriter choice(Enum<?> value) throws IOException {
        return number(value.ordinal());
    }

    FieldWriter numbers(long[] values) throws IOException {
        cbor.writeArray(values, 0, values.length);
        return this;
    }

    FieldWriter ids(int[] values) throws IOException {
        cbor.writeArray(values, 0, values.length);
        return this;
    }

    /** Writes the items' fields one after another, in one array. */
    <T> FieldWriter list(List<T> items, Item<T> item) throws IOException {
        cbor.writeStartArray();
        for (T each : items) {
            item.write(each, this);
        }
        cbor.writeEndArray();
        return this;
    }
}
