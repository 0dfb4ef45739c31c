package dev.tenure.recording.event;

/**
 * A sampled call of a watched method, which is the first frame of the stack. A call within a call of the same method is
 * never sampled.
 *
 * @param weight the calls that it stands for
 */
public record TimedCall(int stack, long nanos, long weight) implements Event {}
