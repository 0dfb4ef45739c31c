package dev.tenure.recording.event;

/** Defines the next name id, counting from 0: the name of a type or of a thread. */
public record Name(String text) implements Event {}
