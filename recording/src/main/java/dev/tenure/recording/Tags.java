package dev.tenure.recording;

/** The first field of each event. A number is never reused. */
final class Tags {
    static final int START = 0;
    static final int END = 1;
    static final int NAME = 2;
    static final int FRAME = 3;
    static final int STACK = 4;
    static final int ALLOCATION = 5;
    static final int DEATH = 6;
    static final int PROMOTION = 7;
    static final int UNFOLLOWED = 8;
    static final int INSPECTION = 9;
    static final int COLLECTION = 10;
    static final int CENSUS = 11;
    static final int USAGE = 12;
    static final int SKIPPED = 13;
    static final int SAMPLING = 14;
    static final int UNOBSERVED = 15;
    static final int WATCH = 20;
    static final int CALL_COUNT = 21;
    static final int TIMED_CALL = 22;
    static final int TYPE_LAYOUT = 23;
    static final int LOADER_COUNT = 24;
    static final int CONTINUATION = 30;

    private Tags() {}
}
