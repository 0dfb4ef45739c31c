package dev.tenure.analysis.diagnosis;

import java.util.Locale;

/** Something that is going wrong: what was seen, and what to do about it. */
public record Problem(Kind kind, String finding, String remedy) {
    /** Of two that have done the same harm, the earlier comes first. */
    public enum Kind {
        HEAP_EXHAUSTED,
        HEAP_FILLING,
        HEAP_TOO_LARGE,
        ALLOCATION_STALL,
        DEGENERATED,
        CONCURRENT_MODE_FAILURE,
        HUMONGOUS,
        EVACUATION_FAILURE,
        PROMOTION_FAILURE,
        TIME_TO_SAFEPOINT,
        METASPACE,
        CODE_CACHE,
        SYSTEM_GC,
        SURVIVOR_OVERFLOW,
        COLLAPSED_THRESHOLD,
        FULL_COLLECTIONS,
        GC_OVERHEAD,
        DIRECT_BUFFERS,
        IGNORED_FLAGS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
