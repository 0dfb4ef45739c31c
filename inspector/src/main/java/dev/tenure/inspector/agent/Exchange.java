package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import dev.tenure.protocol.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One request to the agent, whose answer is read message by message. */
public final class Exchange implements AutoCloseable {
    private final Jvm jvm;
    private final Wire wire;

    Exchange(Jvm jvm, Wire wire) {
        this.jvm = jvm;
        this.wire = wire;
    }

    /** The next message; the last is {@code DONE}. The agent's failure is thrown. */
    public Message next(Duration limit) {
        return Watchdog.await(jvm, limit, this::receive);
    }

    /** The rows of the whole answer. There may be one for each class, too many to wait for one by one. */
    List<List<String>> rows(Duration limit) {
        return Watchdog.await(jvm, limit, () -> {
            List<List<String>> rows = new ArrayList<>();
            for (Message message = receive(); message.kind() != Kind.DONE; message = receive()) {
                if (message.kind() == Kind.ROW) {
                    rows.add(message.words());
                }
            }
            return rows;
        });
    }

    private Message receive() throws IOException {
        Message message = wire.receive();
        if (message.kind() == Kind.FAILED) {
            throw new AttachFailure("JVM " + jvm.pid() + ": " + message.text());
        }
        return message;
    }

    /** Asks the agent to finish; the rest of its answer follows. Any thread may call this. */
    public void stop() {
        wire.hangUp();
    }

    @Override
    public void close() {
        wire.close();
    }
}
