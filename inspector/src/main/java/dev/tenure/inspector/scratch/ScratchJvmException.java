package dev.tenure.inspector.scratch;

/** A measurement in a scratch JVM failed. The message gives the cause and the remedy. */
public final class ScratchJvmException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ScratchJvmException(String message) {
        super(message);
    }

    ScratchJvmException(String message, Throwable cause) {
        super(message, cause);
    }
}
