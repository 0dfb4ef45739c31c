package dev.tenure.analysis.gclog;

/** A file cannot be read as a GC log. The message gives the cause and the remedy. */
public final class GcLogException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GcLogException(String message) {
        super(message);
    }

    GcLogException(String message, Throwable cause) {
        super(message, cause);
    }
}
