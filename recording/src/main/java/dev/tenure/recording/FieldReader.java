package dev.tenure.recording;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads what {@link FieldWriter} wrote. A value of the wrong kind is an {@link IOException}. */
final class FieldReader {
    interface Item<T> {
        T read(FieldReader in) throws IOException;
    }

    private static final int USUAL_DEPTH = 64;

    private final JsonParser cbor;
    private final long[] previous = new long[Series.COUNT];

    FieldReader(JsonParser cbor) throws IOException {
        this.cbor = cbor;
        cbor.nextToken();
    }

    boolean atEnd() {
        return cbor.currentToken() == null;
    }

    void enterArray() throws IOException {
        expect(JsonToken.START_ARRAY);
        cbor.nextToken();
    }

    /** Passes over what is left of the array: fields that a later release added. */
    void leaveArray() throws IOException {
        while (hasMore()) {
            cbor.skipChildren().nextToken();
        }
        cbor.nextToken();
    }

    boolean hasMore() throws IOException {
        if (atEnd()) {
            throw new EOFException("an event is unfinished");
        }
        return cbor.currentToken() != JsonToken.END_ARRAY;
    }

    long number() throws IOException {
        expect(JsonToken.VALUE_NUMBER_INT);
        long value = cbor.getLongValue();
        cbor.nextToken();
        return value;
    }

    int integer() throws IOException {
        return narrow(number());
    }

    long delta(Series series) throws IOException {
        previous[series.id] += number();
        return previous[series.id];
    }

    int integerDelta(Series series) throws IOException {
        return narrow(delta(series));
    }

    boolean flag() throws IOException {
        boolean value = cbor.getBooleanValue();
        cbor.nextToken();
        return value;
    }

    String text() throws IOException {
        expect(JsonToken.VALUE_STRING);
        String value = cbor.getText();
        cbor.nextToken();
        return value;
    }

    <E> E choice(List<E> values) throws IOException {
        int index = integer();
        if (index < 0 || index >= values.size()) {
            throw new IOException("no such choice: " + index);
        }
        return values.get(index);
    }

    long[] numbers() throws IOException {
        long[] values = new long[16];
        int count = 0;
        for (enterArray(); hasMore(); count++) {
            values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
            values[count] = number();
        }
        leaveArray();
        return Arrays.copyOf(values, count);
    }

    int[] ids() throws IOException {
        int[] ids = new int[USUAL_DEPTH];
        int count = 0;
        // Most of a recording is these, so each takes one call of the parser.
        expect(JsonToken.START_ARRAY);
        for (; cbor.nextToken() == JsonToken.VALUE_NUMBER_INT; count++) {
            ids = count < ids.length ? ids : Arrays.copyOf(ids, 2 * count);
            ids[count] = cbor.getIntValue();
        }
        expect(JsonToken.END_ARRAY);
        cbor.nextToken();
        return count == ids.length ? ids : Arrays.copyOf(ids, count);
    }

    <T> List<T> list(Item<T> item) throws IOException {
        List<T> items = new ArrayList<>();
        for (enterArray(); hasMore(); ) {
            items.add(item.read(this));
        }
        leaveArray();
        return List.copyOf(items);
    }

    private void expect(JsonToken token) throws IOException {
        if (cbor.currentToken() != token) {
            throw new IOException("expected " + token + " and found " + cbor.currentToken());
        }
    }

    private static int narrow(long value) throws IOException {
        if ((int) value != value) {
            throw new IOException("out of range: " + value);
        }
        return (int) value;
    }
}
