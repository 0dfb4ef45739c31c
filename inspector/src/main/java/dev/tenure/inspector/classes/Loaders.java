package dev.tenure.inspector.classes;

import dev.tenure.inspector.attach.Connection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** All class loaders of one type: a leak shows as many of them. Hidden classes count for the loader that hosts them. */
public record Loaders(String type, long loaders, long classes, long usedBytes, long chunkBytes) {
    private static final Pattern LINE =
            Pattern.compile("(?m)^(0x\\w+ +0x\\w+ +0x\\w+)? +(\\d+) +(\\d+) +(\\d+) +(\\S.*)$");
    private static final Pattern METASPACE = Pattern.compile("Metaspace +used (\\d+)K");

    /** The most metaspace first. */
    static List<Loaders> of(Connection connection) {
        String report = connection.runIfKnown("VM.classloader_stats");
        List<Loaders> loaders = parse(report, 1);
        long sum = loaders.stream().mapToLong(Loaders::usedBytes).sum();
        // Some releases, 17 among them, print words where the others print bytes. Their own total gives that away.
        Matcher total = METASPACE.matcher(connection.runIfKnown("GC.heap_info"));
        boolean inWords = total.find() && 1024 * Long.parseLong(total.group(1)) > sum * Long.BYTES * 3 / 4;
        return inWords ? parse(report, Long.BYTES) : loaders;
    }

    private static List<Loaders> parse(String report, int unitBytes) {
        Map<String, Loaders> byType = new HashMap<>();
        String type = "";
        for (Matcher line = LINE.matcher(report); line.find(); ) {
            boolean hidden = line.group(1) == null;
            type = hidden ? type : line.group(5).strip();
            Loaders one = new Loaders(
                    type,
                    hidden ? 0 : 1,
                    Long.parseLong(line.group(2)),
                    unitBytes * Long.parseLong(line.group(4)),
                    unitBytes * Long.parseLong(line.group(3)));
            byType.merge(type, one, Loaders::plus);
        }
        return byType.values().stream()
                .sorted(Comparator.comparingLong(Loaders::usedBytes).reversed().thenComparing(Loaders::type))
                .toList();
    }

    private Loaders plus(Loaders other) {
        return new Loaders(
                type,
                loaders + other.loaders,
                classes + other.classes,
                usedBytes + other.usedBytes,
                chunkBytes + other.chunkBytes);
    }
}
