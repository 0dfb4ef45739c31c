package dev.tenure.check;

import org.jspecify.annotations.Nullable;

/**
 * One quantity, three ways. A figure is null where its source gives none.
 *
 * @param rules what the simulator's rules give for this JVM's flags and machine
 * @param reason why they differ, or why one is missing; null if they agree
 */
public record Comparison(
        Quantity name,
        Quantity.Unit unit,
        @Nullable Long textbook,
        @Nullable Long rules,
        @Nullable Long jvm,
        @Nullable String reason) {}
