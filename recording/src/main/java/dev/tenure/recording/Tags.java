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
    static final int CONTINUATION = 30;

    private Tags() {}
}
