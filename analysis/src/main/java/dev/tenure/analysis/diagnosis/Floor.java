package dev.tenure.analysis.diagnosis;

/** What the heap held after a collection of old. */
public record Floor(double atMillis, long bytes) {}
