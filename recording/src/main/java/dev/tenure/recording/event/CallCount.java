package dev.tenure.recording.event;

/**
 * The calls of a watched method, overloads included, since its last such event.
 *
 * @param method as {@code package.Class.method}
 * @param maxDepth the most calls of one overload that have ever been on one thread's stack
 * @param nanos estimated from the timed calls
 */
public record CallCount(String method, long calls, int maxDepth, long nanos) implements Event {}
