package dev.tenure.agent.sampling;

import dev.tenure.recording.event.Allocation;
import dev.tenure.recording.event.Event;

/** A sampled allocation before its names and stack have ids. It holds the stack's classes, so it is not kept. */
public record Birth(
        long millis,
        int bornAfter,
        String type,
        String thread,
        Backtrace stack,
        long size,
        long weight,
        Allocation.Placement placement,
        int lengthBits)
        implements Event {}
