package dev.tenure.agent;

/** A reason not to record. The message is a sentence or two, with the cause and the remedy. */
public final class AgentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AgentException(String message) {
        super(message);
    }

    public AgentException(String message, Throwable cause) {
        super(message, cause);
    }
}
