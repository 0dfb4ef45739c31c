package dev.tenure.agent.calls;

import dev.tenure.agent.sampling.Backtrace;
import dev.tenure.recording.event.Event;

/** A timed call before its stack has an id. */
public record TimedStack(Backtrace stack, long nanos, long weight) implements Event {}
