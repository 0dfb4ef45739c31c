package dev.tenure.recording;

/** A file or a pattern that cannot be read or recorded. The message gives the cause and the remedy. */
public final class RecordingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RecordingException(String message) {
        super(message);
    }

    public RecordingException(String message, Throwable cause) {
        super(message, cause);
    }
}
