package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import dev.tenure.protocol.Wire;
import java.time.Duration;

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
        Message message = Watchdog.await(jvm, limit, wire::receive);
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
