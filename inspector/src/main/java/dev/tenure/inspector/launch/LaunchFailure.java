package dev.tenure.inspector.launch;

/** A program could not be started. The message is one line, with the cause and the remedy. */
public final class LaunchFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    LaunchFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
