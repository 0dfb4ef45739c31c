package dev.tenure.inspector.classpath;

/** A class or a member cannot be found or read. The message gives the cause and the remedy. */
public final class ClassPathException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ClassPathException(String message) {
        super(message);
    }

    public ClassPathException(String message, Throwable cause) {
        super(message, cause);
    }
}
