package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a GC log of Serial, Parallel or G1 says happened. It is the truth that Tenure is held against, so it shares
 * no code with Tenure.
 *
 * @param young G1's mixed collections included
 * @param promotedBytes old's growth in young collections, the mixed ones left out
 */
public record GcLogTotals(int young, int full, int concurrentCycles, long promotedBytes, double pauseMillis) {
    private static final Pattern PAUSE =
            Pattern.compile("\\) Pause (\\w+)(.*) (\\d+)M->(\\d+)M\\(\\d+M\\) ([\\d.]+)ms");
    private static final Pattern OLD_CHANGE = Pattern.compile("(?:Tenured|ParOldGen): (\\d+)K\\(\\d+K\\)->(\\d+)K");
    private static final Pattern OLD_NOW = Pattern.compile("tenured generation +total \\d+K, used (\\d+)K");
    private static final Pattern AGES = Pattern.compile("- age +\\d+: +\\d+ bytes, +(\\d+) total");
    private static final Pattern REGIONS_USED = Pattern.compile("\\)  Used: (\\d+)K, Waste");

    /** The JVM option that writes a log with all that is read here. */
    public static String option(Path log) {
        return "-Xlog:gc*,gc+heap=trace,gc+age=trace:file=" + log + "::filecount=0";
    }

    public static GcLogTotals read(Path log) throws IOException {
        Reading reading = new Reading();
        Files.readAllLines(log).forEach(reading::accept);
        return new GcLogTotals(reading.young, reading.full, reading.cycles, reading.promoted, reading.pauseMillis);
    }

    private static final class Reading {
        int young;
        int full;
        int cycles;
        long promoted;
        double pauseMillis;

        private long old;
        private long growth = -1;
        private long survivors;
        private long oldRegions;
        private long regionBytes;
        private boolean oldRegionsNext;
        private boolean beforePause;

        void accept(String line) {
            Matcher found = PAUSE.matcher(line);
            if (found.find()) {
                pause(found);
            } else if (found.usePattern(OLD_CHANGE).find(0)) {
                growth = kilobytes(found, 2) - kilobytes(found, 1);
            } else if (line.contains(") Heap before GC") || line.contains(") Heap after GC")) {
                beforePause = line.contains("before");
            } else if (beforePause && found.usePattern(OLD_NOW).find(0)) {
                old = kilobytes(found, 1);
            } else if (found.usePattern(AGES).find(0)) {
                survivors = Long.parseLong(found.group(1));
            } else if (oldRegionsNext && found.usePattern(REGIONS_USED).find(0)) {
                growth = kilobytes(found, 1) - old;
                old = kilobytes(found, 1);
            } else if (line.contains(") Old regions: ")) {
                // Remark frees whole regions without a word; the count before this pause shows how many.
                long regionsBefore = Long.parseLong(line.replaceFirst(".*: (\\d+)->.*", "$1"));
                old -= Math.max(0, oldRegions - regionsBefore) * regionBytes;
                oldRegions = Long.parseLong(line.replaceFirst(".*->(\\d+).*", "$1"));
            } else if (line.contains("Heap Region Size: ") && line.endsWith("M")) {
                regionBytes = Long.parseLong(line.replaceFirst(".*: (\\d+)M.*", "$1")) << 20;
            }
            oldRegionsNext = line.contains(") Old regions: ");
        }

        private void pause(Matcher pause) {
            pauseMillis += Double.parseDouble(pause.group(5));
            switch (pause.group(1)) {
                case "Young" -> {
                    young++;
                    promoted += pause.group(2).contains("(Mixed)") ? 0 : Math.max(0, growth(pause));
                }
                case "Full" -> full++;
                case "Remark" -> cycles++;
                default -> {}
            }
            growth = -1;
            survivors = 0;
        }

        /** Before JDK 25, Serial prints no sizes for a young collection that a full one follows at once. */
        private long growth(Matcher pause) {
            long heapAfter = Long.parseLong(pause.group(4));
            boolean unprinted = growth < 0 && regionBytes == 0 && heapAfter < Long.parseLong(pause.group(3));
            return unprinted ? (heapAfter << 20) + (1 << 19) - survivors - old : growth;
        }

        private static long kilobytes(Matcher found, int group) {
            return Long.parseLong(found.group(group)) << 10;
        }
    }
}
