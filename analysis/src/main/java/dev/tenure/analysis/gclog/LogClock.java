package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Observation.Link;

/**
 * Lays the entries on one time line. Time that the log does not cover, between two runs of the JVM or where a rotated
 * file is missing, is left out, so that it does not count as time without pauses.
 */
final class LogClock {
    /** Two threads' lines may come slightly out of order. */
    private static final double JITTER_MILLIS = 100;
    /** Concurrent cycles take numbers too, so a few may be missing between two collections. */
    static final int SKIPPED_IDS = 4;

    /** So many steps back in a row, each so soon after the last, are no restarts. */
    private static final int STEPS_BACK_TO_REFUSE = 3;

    private static final int SOON_ENTRIES = 20;

    private double offset;
    private double now = Double.NaN;
    private double lastStamp = Double.NaN;
    private long lastId = -1;
    private long lastCollectionId = -1;
    private int runs;
    private int stepsBack;
    private int stepsBackInARow;
    private long entriesInRun;
    private double runBeganMillis = Double.NaN;

    Link advance(Entry entry) {
        double stamp = entry.end.millis();
        boolean numbered = entry.id >= 0;
        boolean restart = runs == 0
                || (entry.launch != null && (!numbered || entry.id <= Math.max(0, lastId)))
                || (!numbered && stamp < lastStamp - JITTER_MILLIS)
                || (numbered && entry.id < lastId && stamp < lastStamp - JITTER_MILLIS)
                || (numbered && entry.kind.isCollection() && entry.id <= lastCollectionId);
        Link link = entry.firstInFile && entry.id > lastId + SKIPPED_IDS ? Link.GAP : Link.NEXT;
        if (restart) {
            link = isFirstOfRun(entry) ? Link.LAUNCH : Link.GAP;
            if (runs > 0 && link == Link.GAP && !entry.firstInFile) {
                stepBack(entry);
            }
            entriesInRun = 0;
            runBeganMillis = stamp;
            runs++;
            lastId = -1;
            lastCollectionId = -1;
        }
        if (!Double.isNaN(stamp)) {
            if (link != Link.NEXT || Double.isNaN(now)) {
                offset = (Double.isNaN(now) ? 0 : now) - origin(entry, link);
            }
            now = Double.isNaN(now) ? stamp + offset : Math.max(now, stamp + offset);
            lastStamp = stamp;
        }
        entriesInRun++;
        lastId = Math.max(lastId, entry.id);
        lastCollectionId = entry.kind.isCollection() ? entry.id : lastCollectionId;
        return link;
    }

    /** Without numbers, a JVM that is restarted again and again steps back too, but to much the same uptime each time. */
    private void stepBack(Entry entry) {
        boolean suspect = entry.id >= 0 || Math.abs(entry.end.millis() - runBeganMillis) > 5 * JITTER_MILLIS;
        stepsBack += entry.id >= 0 ? 1 : 0;
        stepsBackInARow = !suspect ? 0 : entriesInRun <= SOON_ENTRIES ? stepsBackInARow + 1 : 1;
        if (stepsBackInARow >= STEPS_BACK_TO_REFUSE) {
            throw new GcLogException(
                    "this log keeps going back in time: it mixes several JVMs, or its lines are out of order."
                            + " Give the lines of one JVM, the oldest first.");
        }
    }

    /** How often the collections' numbers went back although the JVM was not seen to start. */
    int stepsBack() {
        return stepsBack;
    }

    private static boolean isFirstOfRun(Entry entry) {
        return entry.id >= 0 ? entry.id == 0 || entry.launch != null : entry.launch != null || isOldEmpty(entry);
    }

    private static boolean isOldEmpty(Entry entry) {
        return entry.old != null && entry.old.before() == 0;
    }

    private static double origin(Entry entry, Link link) {
        if (link == Link.LAUNCH && !Double.isNaN(entry.end.uptime())) {
            return 0;
        }
        boolean bannerDated = link == Link.LAUNCH && entry.launch != null && !Double.isNaN(entry.launch.wall());
        return bannerDated && entry.launch != null ? entry.launch.wall() : entry.end.millis() - entry.millis;
    }

    /** The end of the latest entry, or NaN if none had a stamp. */
    double now() {
        return now;
    }

    int runs() {
        return runs;
    }
}
