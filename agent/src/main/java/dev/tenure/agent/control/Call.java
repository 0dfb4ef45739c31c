package dev.tenure.agent.control;

import dev.tenure.agent.AgentThread;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import dev.tenure.protocol.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One request, and the way back to the command that made it. */
public final class Call {
    private static final int LARGEST_DATA = 64 << 10;

    private final Wire wire;
    private final List<String> words;
    private final CountDownLatch over = new CountDownLatch(1);
    private final AgentThread listener = new AgentThread("hang-up", this::listen);

    Call(Wire wire, List<String> words) {
        this.wire = wire;
        this.words = words;
        listener.start();
    }

    private void listen() {
        try {
            wire.receive();
        } catch (IOException | OutOfMemoryError e) {
            // The end of the input is what this waits for.
        }
        over.countDown();
    }

    String name() {
        return words.get(0);
    }

    /** Counted from 0. */
    public String argument(int index) {
        return words.get(index + 1);
    }

    /** Sends one row of the answer; the cells travel as text. */
    public void row(Object... cells) throws IOException {
        wire.send(Message.of(Kind.ROW, cells));
    }

    public void progress(String activity) {
        tell(Kind.PROGRESS, activity);
    }

    public void warn(String problem) {
        tell(Kind.WARNING, problem);
    }

    private void tell(Kind kind, String text) {
        try {
            wire.send(Message.of(kind, text));
        } catch (IOException e) {
            // The command has gone; the work must still be undone.
        }
    }

    /** Whether the command has asked to stop, or has died. */
    public boolean isOver() {
        return over.getCount() == 0;
    }

    /** Waits until the call is over, or for so long; returns whether it is over. */
    public boolean await(long millis) {
        try {
            return over.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return isOver();
        }
    }

    /** A stream to the command. Closing it ends the call. */
    OutputStream data() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int at = offset, end = offset + length; at < end; at += LARGEST_DATA) {
                    wire.send(new Message(Kind.DATA, Arrays.copyOfRange(bytes, at, Math.min(end, at + LARGEST_DATA))));
                }
            }

            @Override
            public void close() throws IOException {
                try {
                    wire.send(Message.of(Kind.DATA));
                } finally {
                    over.countDown();
                }
            }
        };
    }
}
