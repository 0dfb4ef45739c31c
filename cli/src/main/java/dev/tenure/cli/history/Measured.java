package dev.tenure.cli.history;

import org.jspecify.annotations.Nullable;

/** The measured totals in the JSON of {@code explain}. What the source does not show is null. */
public record Measured(
        long youngCollections,
        long fullCollections,
        long concurrentCycles,
        @Nullable Long promotedBytes,
        @Nullable Long directToOldBytes,
        @Nullable Double pauseMillis,
        @Nullable Boolean outOfMemory) {}
