package dev.tenure.recording.event;

/** A memory pool's bytes. A reading that failed, or a maximum that is undefined, is -1. */
public record Pool(long used, long committed, long max) {
    public static final Pool UNKNOWN = new Pool(-1, -1, -1);
}
