package dev.tenure.recording.event;

/**
 * The agent finished the recording. A file without this event was cut short.
 *
 * @param outOfMemory whether the JVM threw an OutOfMemoryError for want of heap or metaspace
 * @param failure why the agent gave up early; empty if it did not
 */
public record End(long millis, boolean outOfMemory, String failure) implements Event {}
