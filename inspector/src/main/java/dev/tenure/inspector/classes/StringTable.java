package dev.tenure.inspector.classes;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.status.Flags;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The table of interned strings. JDK 8 tells only its size.
 *
 * @param stringBytes the strings themselves, which lie in the heap
 * @param totalBytes the strings, and the buckets and entries, which lie in native memory
 * @param sharedEntries strings from the class archive, in a table of their own
 */
public record StringTable(
        long pid,
        @Nullable Long buckets,
        @Nullable Long entries,
        @Nullable Long stringBytes,
        @Nullable Long totalBytes,
        @Nullable Long longestBucket,
        @Nullable Long sharedEntries) {

    public static StringTable of(Connection connection) {
        String[] tables = connection.runIfKnown("VM.stringtable").split("Shared String Table", 2);
        Long buckets = figure(tables[0], "Number of buckets +: +");
        return new StringTable(
                connection.jvm().pid(),
                buckets != null ? buckets : Flags.of(connection).limit("StringTableSize"),
                figure(tables[0], "Number of entries +: +"),
                figure(tables[0], "Number of literals.*= +"),
                // JDK 11 spells "footprint" as "footprsize_t".
                figure(tables[0], "Total footpr.*= +"),
                figure(tables[0], "Maximum bucket size +: +"),
                tables.length < 2 ? null : figure(tables[1], "Number of entries +: +"));
    }

    private static @Nullable Long figure(String table, String label) {
        Matcher match = Pattern.compile(label + "(\\d+)").matcher(table);
        return match.find() ? Long.valueOf(match.group(1)) : null;
    }
}
