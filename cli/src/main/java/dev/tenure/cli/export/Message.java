package dev.tenure.cli.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;

/** A protocol buffer, with the two wire types that pprof uses. Google's library would be a megabyte for this. */
final class Message {
    private static final int LENGTH_DELIMITED = 2;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    static Message packed(LongStream values) {
        Message packed = new Message();
        values.forEach(packed::varint);
        return packed;
    }

    Message add(int field, long value) {
        varint(field << 3);
        varint(value);
        return this;
    }

    Message add(int field, Message nested) {
        return add(field, nested.bytes.toByteArray());
    }

    Message add(int field, String text) {
        return add(field, text.getBytes(StandardCharsets.UTF_8));
    }

    private Message add(int field, byte[] value) {
        varint((field << 3) | LENGTH_DELIMITED);
        varint(value.length);
        bytes.writeBytes(value);
        return this;
    }

    private void varint(long value) {
        long rest = value;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            bytes.write((int) rest | 0x80);
        }
        bytes.write((int) rest);
    }

    void writeTo(OutputStream out) throws IOException {
        bytes.writeTo(out);
    }
}
