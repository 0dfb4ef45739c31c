package dev.tenure.recording.event;

/** Defines the next stack id, counting from 0: frame ids from the allocating frame outward. */
public record Stack(int[] frames, boolean truncated) implements Event {}
