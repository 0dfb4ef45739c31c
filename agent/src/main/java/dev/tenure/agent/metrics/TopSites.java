package dev.tenure.agent.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counters for the sites that have been largest of late, and one for all others. A site's bytes go to its own counter
 * only while it is at the top, so that every counter only rises and their rates add up to the whole.
 */
final class TopSites {
    static final String OTHER = "other";

    private static final int MOST_KNOWN = 2_000;
    private static final double HALF_LIFE_MILLIS = 600_000;
    /** A challenger must be so much larger, or sites of equal size would take turns and make many short series. */
    private static final double INCUMBENCY = 1.5;

    private static final class Counts {
        final long[] pending;
        final long[] counted;
        double recent;
        boolean shown;

        Counts(int columns) {
            pending = new long[columns];
            counted = new long[columns];
        }

        void countIn(long[] counters) {
            for (int i = 0; i < pending.length; i++) {
                counters[i] += pending[i];
                pending[i] = 0;
            }
        }
    }

    private final int top;
    private final long[] other;
    private final Map<String, Counts> sites = new HashMap<>();
    private long lastMillis;

    /** @param columns the counters that each site has */
    TopSites(int top, int columns) {
        this.top = top;
        other = new long[columns];
    }

    synchronized void add(String site, int column, long bytes) {
        if (sites.size() >= MOST_KNOWN && !sites.containsKey(site)) {
            ranked().subList(MOST_KNOWN / 2, MOST_KNOWN).forEach(small -> {
                small.getValue().countIn(other);
                sites.remove(small.getKey());
            });
        }
        Counts counts = sites.computeIfAbsent(site, key -> new Counts(other.length));
        counts.pending[column] += bytes;
        counts.recent += bytes;
    }

    synchronized Map<String, long[]> read(long millis) {
        double decay = Math.pow(0.5, (millis - lastMillis) / HALF_LIFE_MILLIS);
        lastMillis = millis;
        Map<String, long[]> counters = new TreeMap<>();
        for (Map.Entry<String, Counts> site : ranked()) {
            Counts counts = site.getValue();
            counts.shown = counters.size() < top;
            counts.recent *= decay;
            counts.countIn(counts.shown ? counts.counted : other);
            if (counts.shown) {
                counters.put(site.getKey(), counts.counted.clone());
            }
        }
        counters.put(OTHER, other.clone());
        return counters;
    }

    private List<Map.Entry<String, Counts>> ranked() {
        List<Map.Entry<String, Counts>> ranked = new ArrayList<>(sites.entrySet());
        ranked.sort(
                Comparator.comparingDouble(site -> -site.getValue().recent * (site.getValue().shown ? INCUMBENCY : 1)));
        return ranked;
    }
}
