package dev.tenure.check;

import java.util.Locale;

/** What is compared. Young, old and their spaces are as committed now, unless they are named as maxima. */
public enum Quantity {
    INITIAL_HEAP("Initial heap", Unit.BYTES),
    MAX_HEAP("Maximum heap", Unit.BYTES),
    MAX_YOUNG("Maximum young", Unit.BYTES),
    MAX_OLD("Maximum old", Unit.BYTES),
    EDEN("Eden", Unit.BYTES),
    SURVIVOR("One survivor space", Unit.BYTES),
    OLD("Old", Unit.BYTES),
    MAX_TENURING_THRESHOLD("Highest tenuring threshold", Unit.AGE),
    TENURING_THRESHOLD("Tenuring threshold", Unit.AGE),
    TLAB("TLAB", Unit.BYTES),
    METASPACE("Metaspace committed", Unit.BYTES),
    METASPACE_THRESHOLD("First metaspace threshold", Unit.BYTES),
    REGION("G1 region", Unit.BYTES),
    IHOP("G1 marks from (IHOP)", Unit.PERCENT);

    public enum Unit {
        BYTES,
        AGE,
        PERCENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String title;
    private final Unit unit;

    Quantity(String title, Unit unit) {
        this.title = title;
        this.unit = unit;
    }

    public String title() {
        return title;
    }

    public Unit unit() {
        return unit;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
