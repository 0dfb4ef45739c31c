package dev.tenure.recording;

/** Numbers that are stored as the step from their last value in the chunk, which compresses far better. */
enum Series {
    BIRTH_MILLIS(0),
    BORN_AFTER(1),
    DEAD_SAMPLE(2),
    PROMOTED_SAMPLE(3),
    ALIVE_AT(4),
    SEEN_AT(5);

    static final int COUNT = values().length;

    final int id;

    Series(int id) {
        this.id = id;
    }
}
