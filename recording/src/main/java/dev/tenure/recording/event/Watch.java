package dev.tenure.recording.event;

/**
 * The calls of the methods that match a pattern are recorded. A later event for the pattern replaces this one.
 *
 * @param problem why it matched nothing, or too much; empty if all is well
 */
public record Watch(String pattern, String problem) implements Event {}
