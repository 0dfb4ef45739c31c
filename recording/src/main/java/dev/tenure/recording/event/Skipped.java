package dev.tenure.recording.event;

/** A class or method whose allocations cannot be seen. */
public record Skipped(String name, String reason) implements Event {}
