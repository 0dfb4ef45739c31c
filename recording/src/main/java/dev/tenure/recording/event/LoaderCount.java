package dev.tenure.recording.event;

/**
 * How many class loaders of one type have not been collected, of those that defined a class during the recording.
 * Written when that changes.
 *
 * @param example the first class of the newest
 */
public record LoaderCount(long millis, String type, int alive, String example) implements Event {}
