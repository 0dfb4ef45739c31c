package dev.tenure.recording.event;

/**
 * The agent let go of a sample, chosen by chance, to bound its memory; or it got no handle for it.
 *
 * @param aliveAt as in {@link Death}
 */
public record Unfollowed(int sample, int aliveAt) implements Event {}
