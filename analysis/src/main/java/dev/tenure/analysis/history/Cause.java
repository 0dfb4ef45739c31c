package dev.tenure.analysis.history;

/** What brought a collection on, from the words that HotSpot has for it in every source. */
public enum Cause {
    /** A space was full, or the source does not say. */
    ALLOCATION,
    HUMONGOUS,
    METASPACE,
    /** The last attempt before an OutOfMemoryError, which no threshold would prevent. */
    METASPACE_LIMIT,
    CODE_CACHE,
    SYSTEM_GC,
    PERIODIC,
    TOOL,
    /** A live JVM's counters have forgotten it. */
    FORGOTTEN;

    public static Cause of(String words) {
        if (words.startsWith("Metadata GC Clear") || words.startsWith("Last ditch")) {
            return METASPACE_LIMIT;
        }
        if (words.startsWith("Metadata")) {
            return METASPACE;
        }
        if (words.startsWith("CodeCache")) {
            return CODE_CACHE;
        }
        if (words.startsWith("Heap ") || words.startsWith("Diagnostic") || words.startsWith("Jvmti")) {
            return TOOL;
        }
        return switch (words) {
            case "G1 Humongous Allocation" -> HUMONGOUS;
            case "System.gc()" -> SYSTEM_GC;
            case "G1 Periodic Collection" -> PERIODIC;
            case "unknown" -> FORGOTTEN;
            default -> ALLOCATION;
        };
    }

    public boolean isLackOfHeap() {
        return this == ALLOCATION || this == HUMONGOUS;
    }
}
