package dev.tenure.recording.event;

/** One entry of a recording. */
public interface Event {}
