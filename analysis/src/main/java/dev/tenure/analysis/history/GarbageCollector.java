package dev.tenure.analysis.history;

/** HotSpot's collectors, with or without a model. */
public enum GarbageCollector {
    SERIAL("Serial"),
    PARALLEL("Parallel"),
    CMS("CMS"),
    G1("G1"),
    ZGC("ZGC"),
    SHENANDOAH("Shenandoah"),
    EPSILON("Epsilon"),
    UNKNOWN("unknown");

    private final String title;

    GarbageCollector(String title) {
        this.title = title;
    }

    public static GarbageCollector named(String title) {
        for (GarbageCollector collector : values()) {
            if (collector.title.equals(title)) {
                return collector;
            }
        }
        return UNKNOWN;
    }

    /** Whether it collects young and old beside the application, so that its sizes do not show what flowed where. */
    public boolean isConcurrent() {
        return this == ZGC || this == SHENANDOAH;
    }

    @Override
    public String toString() {
        return title;
    }
}
