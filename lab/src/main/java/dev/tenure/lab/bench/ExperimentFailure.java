package dev.tenure.lab.bench;

/** Ends an experiment without a verdict. The message is one line, with the cause and the remedy. */
public final class ExperimentFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ExperimentFailure(String message) {
        super(message);
    }

    public ExperimentFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
