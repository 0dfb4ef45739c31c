package dev.tenure.agent.control;

import java.io.IOException;

/**
 * Something that the command can ask of the agent; {@link Requests} names them. Each call has a thread of its own.
 * The message of an {@code AgentException} reaches the user.
 */
@FunctionalInterface
public interface Request {
    void serve(Call call) throws IOException;
}
