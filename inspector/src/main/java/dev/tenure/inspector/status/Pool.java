package dev.tenure.inspector.status;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One space of memory. Metaspace includes the class space, so pools are not to be summed across roles.
 *
 * @param usedBytes unknown only for JDK 8's code cache
 * @param maxBytes null when the pool has no limit of its own
 */
public record Pool(
        String name,
        Role role,
        @Nullable Long usedBytes,
        long committedBytes,
        @Nullable Long maxBytes) {

    public enum Role {
        EDEN,
        SURVIVOR,
        OLD,
        /** The whole heap, for a collector that shows no generations. */
        HEAP,
        METASPACE,
        CLASS_SPACE,
        CODE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The bytes in use, or zero when they are unknown. */
    public long used() {
        return usedBytes == null ? 0 : usedBytes;
    }
}
