package dev.tenure.recording.event;

/**
 * How many class loaders of one type have not been collected. Written when that is found to have changed.
 *
 * @param example a class that one of them defined
 */
public record LoaderCount(long millis, String type, int alive, String example) implements Event {
    /** Classes have come or gone since the last count, and it is too soon for another. */
    public static final int UNKNOWN = -1;
}
