package dev.tenure.recording;

/** A file that cannot be read or written as a recording. The message gives the cause and the remedy. */
public final class RecordingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RecordingException(String message) {
        super(message);
    }

    public RecordingException(String message, Throwable cause) {
        super(message, cause);
    }
}
