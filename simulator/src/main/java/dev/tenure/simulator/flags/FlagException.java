package dev.tenure.simulator.flags;

/** Flags that the JVM would reject, or that no model covers. The message gives the cause and the remedy. */
public final class FlagException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FlagException(String message) {
        super(message);
    }
}
