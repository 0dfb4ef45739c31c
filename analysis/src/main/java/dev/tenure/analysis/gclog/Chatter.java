package dev.tenure.analysis.gclog;

/** Knows the lines of a GC log that Tenure has no use for, so that only foreign ones are reported. */
final class Chatter {
    private static final String[] PHRASES = String.join(
                    "|",
                    // Decorators
                    "[gc|[safepoint|[info|[debug|[trace|[warning",
                    // JDK 8 and older
                    "   [| secs]|[Times:|[GC concurrent-|[CMS-concurrent-|[G1Ergonomics|Total time for which|Application time:",
                    "Heap before GC|Heap after GC|Desired survivor size|- age |AdaptiveSize|avg_survived|Memory: |CMS: ",
                    "Statistics for Binary|------|Total Free Space|Chunk Size:|Number of Blocks|Block  Size|Tree      Height",
                    "Before GC:|After GC:|GC log file|TLAB: gc thread|TLAB totals| workers for ",
                    // The heap at exit
                    "K, used |% used [| used |region size |K, committed",
                    // Unified lines with no decorators
                    "CPUs: |Support: |Compressed Oops|Capacity: |Pre-touch|Workers: |Periodic GC|Alignments: |CardTable entry",
                    "CDS archive|class space mapped|Narrow klass|UseCompressedClassPointers|Encoding Range|Klass Range",
                    "Klass ID Range|Protection zone|Attempting |Safepoint \"|Trigger|Heuristics|Concurrent uncommit",
                    "Cancelling GC|Promotion failed|Stall (|The Z Garbage|Address Space|Heap Backing|Uncommit|Page Size|Runtime Workers",
                    "Pacer for|Free: |All times are|Concurrent phases are|safepoint is|operation, all the way|Pacing delays| us| / ")
            .split("\\|", -1);

    private Chatter() {}

    static boolean knows(String line) {
        for (String phrase : PHRASES) {
            if (line.contains(phrase)) {
                return true;
            }
        }
        return line.isEmpty() || line.endsWith("Heap") || line.equals("}") || line.endsWith(" }") || hasClock(line);
    }

    /** On JDK 8 a concurrent thread may write into the middle of another's line, whose rest then comes next. */
    static boolean breaksLines(String line) {
        return line.contains("[GC concurrent-") || line.contains("[CMS-concurrent-");
    }

    private static boolean hasClock(String line) {
        int decorators = line.indexOf("] ");
        return decorators > 0
                && !Double.isNaN(Stamp.ofDecorators(line, decorators + 2).millis());
    }
}
