package dev.tenure.recording.event;

/**
 * A sample was found dead.
 *
 * @param aliveAt the last collection known to have found it alive; if none did, the last one before its birth
 * @param deadBy the first collection at which it is known to have been dead
 */
public record Death(int sample, int aliveAt, int deadBy) implements Event {}
