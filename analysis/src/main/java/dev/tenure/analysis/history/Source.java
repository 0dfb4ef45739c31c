package dev.tenure.analysis.history;

import java.util.ArrayList;
import java.util.List;

/** Where a history of collections comes from. */
public enum Source {
    RECORDING("recording"),
    LOG("log"),
    JFR("JFR file"),
    COUNTERS("live JVM's counters");

    private final String noun;

    Source(String noun) {
        this.noun = noun;
    }

    /** What can go wrong under this collector without showing in this source. */
    public List<String> blindSpots(GarbageCollector collector) {
        List<String> unseen = new ArrayList<>();
        if (this != RECORDING && (this != LOG || collector != GarbageCollector.ZGC)) {
            unseen.add("an OutOfMemoryError");
        }
        if (this == COUNTERS) {
            unseen.add("a heap that is filling");
        }
        if (this == RECORDING || this == COUNTERS) {
            switch (collector) {
                case G1 -> unseen.add("a failed evacuation");
                case SERIAL, PARALLEL, CMS -> unseen.add("a failed promotion");
                case ZGC -> unseen.add("how long threads waited for memory");
                case SHENANDOAH -> unseen.add("a degenerated pause");
                case EPSILON, UNKNOWN -> {}
            }
        }
        return unseen;
    }

    @Override
    public String toString() {
        return noun;
    }
}
