package dev.tenure.analysis.gclog;

/**
 * Lays the entries on one time line. Time that the log does not cover, between two runs of the JVM or where a rotated
 * file is missing, is left out, so that it does not count as time without pauses.
 */
final class LogClock {
    /** Two threads' lines may come slightly out of order. */
    private static final double JITTER_MILLIS = 100;
    /** Concurrent cycles take numbers too, so a few may be missing between two collections. */
    static final int SKIPPED_IDS = 4;

    /** How an entry follows the one before. */
    enum Link {
        LAUNCH,
        GAP,
        NEXT
    }

    private double offset;
    private double now = Double.NaN;
    private double lastStamp = Double.NaN;
    private long lastId = -1;
    private long lastCollectionId = -1;
    private int runs;
    private boolean fromLaunch;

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
            fromLaunch = runs == 0 ? link == Link.LAUNCH : fromLaunch;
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
        lastId = Math.max(lastId, entry.id);
        lastCollectionId = entry.kind.isCollection() ? entry.id : lastCollectionId;
        return link;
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

    boolean fromLaunch() {
        return fromLaunch;
    }
}
