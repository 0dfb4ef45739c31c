package dev.tenure.recording.event;

/** The collections from {@code first} to {@code last} were the agent's doing, at the user's request. */
public record Census(int first, int last) implements Event {}
