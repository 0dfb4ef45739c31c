package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.simulator.Totals;
import java.util.Arrays;
import java.util.List;

/** The figures of a Totals, as they are printed. */
public enum Figure {
    YOUNG("Young collections"),
    FULL("Full collections"),
    CYCLES("Concurrent cycles"),
    PROMOTED("Promoted"),
    DIRECT("Into old otherwise"),
    PAUSE("Paused in all");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether it deserves a row: the rarer ones do only if they are not all zero. */
    public boolean mattersIn(Totals... columns) {
        return (this != CYCLES && this != DIRECT) || Arrays.stream(columns).anyMatch(totals -> value(totals) > 0);
    }

    public double value(Totals totals) {
        return switch (this) {
            case YOUNG -> (double) totals.youngCollections();
            case FULL -> (double) totals.fullCollections();
            case CYCLES -> (double) totals.concurrentCycles();
            case PROMOTED -> (double) totals.promotedBytes();
            case DIRECT -> (double) totals.directToOldBytes();
            case PAUSE -> totals.pauseMillis();
        };
    }

    public String format(double value) {
        return switch (this) {
            case YOUNG, FULL, CYCLES -> Units.count((long) value);
            case PROMOTED, DIRECT -> Units.bytes((long) value);
            case PAUSE -> Units.millis(value);
        };
    }

    public String of(Totals totals) {
        return format(value(totals));
    }

    /** Such as "12 to 15 MB". */
    public String range(Prediction prediction) {
        return String.join(" to ", ends(prediction));
    }

    /** Such as "(12-15MB)", for a narrow column; empty if both ends read the same. */
    public String compactRange(Prediction prediction) {
        List<String> ends = ends(prediction);
        return ends.size() == 1 ? "" : "(" + String.join("-", ends).replace(" ", "") + ")";
    }

    /** The low end leaves out a unit that it shares with the high one. Ends that read the same are given once. */
    private List<String> ends(Prediction prediction) {
        String low = of(prediction.low());
        String high = of(prediction.high());
        String unit = high.contains(" ") ? high.substring(high.indexOf(' ')) : "";
        return low.equals(high) ? List.of(low) : List.of(low.endsWith(unit) ? low.replace(unit, "") : low, high);
    }
}
