package dev.tenure.agent.control;

import dev.tenure.agent.instrument.CostMeter;

/** The two lines that tell the user what changing a running application's classes will cost, and what it did. */
final class CostNotice {
    private CostNotice() {}

    /** The pauses and the metaspace are those of changing the classes and of restoring them, together. */
    static String forecast(String purpose, int classes, int pauses, long metaspace) {
        return purpose + " will change up to " + count(classes, "class", "classes") + " and restore them: about "
                + count(pauses, "pause", "pauses") + " and " + size(metaspace)
                + " of metaspace. The JVM may discard all"
                + " compiled code, and run slower until it has compiled it again.";
    }

    static String measured(CostMeter cost) {
        return "changing and restoring classes took " + count(cost.pauses(), "pause", "pauses") + " ("
                + cost.pausedMillis() + " ms in all, the longest " + cost.longestMillis() + " ms) and "
                + size(cost.metaspace()) + " of metaspace.";
    }

    private static String count(int number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    private static String size(long bytes) {
        return bytes < 1 << 20 ? (bytes + 1023) / 1024 + " KB" : Math.round(10.0 * bytes / (1 << 20)) / 10.0 + " MB";
    }
}
