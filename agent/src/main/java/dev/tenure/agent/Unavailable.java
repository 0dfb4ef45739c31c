package dev.tenure.agent;

/** One of the JVM's internals failed its trial. The message is a clause that can follow "because". */
public final class Unavailable extends Exception {
    private static final long serialVersionUID = 1;

    public Unavailable(String reason) {
        super(reason);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
