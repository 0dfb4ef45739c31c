package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Timing;

/**
 * Reads where the time of a pause went. In a unified log the phases come before the line that completes a pause, and its
 * CPU time and safepoint after. In a legacy log all of them come after.
 */
final class PauseTimes {
    private Timing.Builder running = new Timing.Builder();
    private Timing.Builder ended = new Timing.Builder();

    /** Forgets any phases since the last pause, which were a concurrent thread's. */
    void begin() {
        running = new Timing.Builder();
    }

    Timing.Builder end() {
        ended = running;
        begin();
        return ended;
    }

    /** Takes the message of a numbered line, and says whether it was about time. */
    boolean readUnified(String line, int at) {
        if (line.startsWith("User=", at)) {
            readCpu(line, at + "User=".length(), "Sys=", ended);
            return true;
        }
        return readPhase(line, at, running);
    }

    /** Takes a line with no number, which {@code -Xlog:safepoint} may have written. */
    void readSafepoint(String line) {
        int reaching = line.indexOf("Reaching safepoint: ");
        if (reaching >= 0) {
            ended.safepoint(Figures.number(line, reaching + "Reaching safepoint: ".length()) / 1e6);
        } else {
            readStopping(line, ended);
        }
    }

    static void readLegacy(String line, Timing.Builder pause) {
        int times = line.indexOf("[Times: user=");
        if (times >= 0) {
            readCpu(line, times + "[Times: user=".length(), "sys=", pause);
        } else if (line.startsWith("      [")) {
            readPhase(line, "      [".length(), pause);
        } else {
            readStopping(line, pause);
        }
    }

    private static void readStopping(String line, Timing.Builder pause) {
        int stopping = line.endsWith(" seconds") ? line.indexOf("Stopping threads took: ") : -1;
        if (stopping >= 0) {
            pause.safepoint(1_000 * Figures.number(line, stopping + "Stopping threads took: ".length()));
        }
    }

    private static void readCpu(String line, int userAt, String systemLabel, Timing.Builder pause) {
        int systemAt = line.indexOf(systemLabel, userAt);
        double user = Figures.number(line, userAt);
        double system = systemAt < 0 ? -1 : Figures.number(line, systemAt + systemLabel.length());
        // A line that was cut within the second figure would give too little.
        if (user >= 0 && system >= 0 && line.indexOf("eal=", systemAt) > 0) {
            pause.cpu(1_000 * user, 1_000 * system);
        }
    }

    private static boolean readPhase(String line, int from, Timing.Builder pause) {
        int at = from;
        while (line.startsWith(" ", at)) {
            at++;
        }
        Timing.Part part = Timing.partAt(line, at);
        double millis = part == null ? -1 : millis(line, at);
        if (part == null || millis < 0) {
            return false;
        }
        pause.add(part, millis);
        return true;
    }

    /** From {@code (ms): Min: 1, Avg: 2, Max: 3}, {@code (ms): 3]}, {@code 3ms} or {@code 3 ms]}. */
    private static double millis(String line, int at) {
        if (line.endsWith("ms") || line.endsWith(" ms]")) {
            return Figures.numberBefore(line, line.length() - (line.endsWith("ms") ? "ms" : " ms]").length());
        }
        int max = line.indexOf("Max:", at);
        int unit = line.indexOf("(ms):", at);
        return unit < 0 ? -1 : Figures.number(line, max >= 0 ? max + "Max:".length() : unit + "(ms):".length());
    }
}
