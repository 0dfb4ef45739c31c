package dev.tenure.recording.event;

/** A class or method whose allocations cannot be seen. */
public record Skipped(String name, String reason) implements Event {
    private static final String OF_CALLS = "its calls cannot be watched: ";

    /** A class or method that {@code --calls} leaves out. Its allocations are sampled all the same. */
    public static Skipped calls(String name, String why) {
        return new Skipped(name, OF_CALLS + why);
    }

    public boolean concernsCalls() {
        return reason.startsWith(OF_CALLS);
    }
}
