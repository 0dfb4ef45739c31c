package dev.tenure.inspector.attach;

/** A JVM cannot be found, reached or understood. The message is one line, with the cause and the remedy. */
public class AttachFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AttachFailure(String message) {
        super(message);
    }

    public AttachFailure(String message, Throwable cause) {
        super(message, cause);
    }

    /** The JVM has exited, which ends a watch normally and anything else with an error. */
    public static final class Exited extends AttachFailure {
        private static final long serialVersionUID = 1;

        public Exited(long pid) {
            super("JVM " + pid + " exited while Tenure was working on it. Find its successor with 'tenure ps'.");
        }
    }

    /** The JVM was reached, and rejected a diagnostic command. The message is its own. */
    public static final class Rejected extends AttachFailure {
        private static final long serialVersionUID = 1;

        Rejected(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
