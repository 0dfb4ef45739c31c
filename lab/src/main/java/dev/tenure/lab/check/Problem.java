package dev.tenure.lab.check;

import java.util.Locale;

/** Something that is going wrong: what was seen, and what to do about it. */
public record Problem(Kind kind, String finding, String remedy) {
    public enum Kind {
        HEAP_TOO_LARGE,
        FULL_COLLECTIONS,
        SYSTEM_GC,
        SURVIVOR_OVERFLOW,
        COLLAPSED_THRESHOLD,
        DIRECT_BUFFERS,
        IGNORED_FLAGS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
