package dev.tenure.recording.event;

/**
 * The agent finished the recording. A file without this event was cut short.
 *
 * @param outOfMemory whether an OutOfMemoryError ended a thread
 * @param failure why the agent gave up early; empty if it did not
 */
public record End(long millis, boolean outOfMemory, String failure) implements Event {}
