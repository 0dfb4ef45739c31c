package dev.tenure.lab.bench;

/** Ends an experiment that this JVM has shown it cannot take part in. The message says why. */
public final class NotApplicable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NotApplicable(String reason) {
        super(reason);
    }
}
