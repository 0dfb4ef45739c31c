package dev.tenure.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One message on the control socket. The agent greets each connection with {@code HELLO}; the command sends one
 * {@code REQUEST}; the agent answers, ending with {@code DONE} or {@code FAILED}. To end a request early, the command
 * closes its side, which dying does too.
 */
public record Message(Kind kind, byte[] body) {
    /** Raised whenever an older agent and a newer command would misunderstand each other. */
    public static final String VERSION = "1";

    /** The order is part of the protocol. */
    public enum Kind {
        /** The protocol's version. */
        HELLO,
        /** The request's name, then its arguments. */
        REQUEST,
        /** One row of the answer. */
        ROW,
        /** Bytes of a recording; none at its end. */
        DATA,
        /** What the agent is doing. */
        PROGRESS,
        /** Something that the user should know. */
        WARNING,
        DONE,
        /** The cause and the remedy. */
        FAILED
    }

    public static Message of(Kind kind, Object... words) {
        List<byte[]> encoded = new ArrayList<>();
        int size = 0;
        for (Object word : words) {
            byte[] bytes = word.toString().getBytes(UTF_8);
            encoded.add(bytes);
            size += Integer.BYTES + bytes.length;
        }
        ByteBuffer body = ByteBuffer.allocate(size);
        for (byte[] word : encoded) {
            body.putInt(word.length).put(word);
        }
        return new Message(kind, body.array());
    }

    public List<String> words() {
        List<String> words = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(body); rest.hasRemaining(); ) {
            int length = rest.getInt();
            words.add(new String(body, rest.position(), length, UTF_8));
            rest.position(rest.position() + length);
        }
        return words;
    }

    public String text() {
        return String.join(" ", words());
    }
}
