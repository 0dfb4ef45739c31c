package dev.tenure.inspector.layout;

import dev.tenure.inspector.agent.AgentLink;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a static field of a live JVM reaches. Other fields may share some of it.
 *
 * @param stoppedBy {@code objects}, {@code time} or {@code heap} if the walk is incomplete
 * @param unreadableClasses those whose fields could not be followed
 * @param classes the most bytes first
 */
public record Footprint(
        String field,
        long bytes,
        long objects,
        @Nullable String stoppedBy,
        long unreadableClasses,
        List<ClassShare> classes,
        Strings strings) {

    /** Slots are those of arrays of references; an empty one is null. */
    public record ClassShare(String type, long objects, long bytes, long slots, long emptySlots, long emptyBytes) {}

    /**
     * The strings among the objects.
     *
     * @param duplicates those equal to an earlier one
     * @param mostRepeated empty unless contents were asked for
     */
    public record Strings(
            long count,
            long duplicates,
            long interningSavesBytes,
            long deduplicationSavesBytes,
            List<Repeated> mostRepeated) {}

    public record Repeated(String text, long duplicates, long bytes) {}

    /** What to walk, and how far. {@code loader} is any part of a loader's description, or empty. */
    public record Query(
            String className, String loader, String field, long maxObjects, Duration maxTime, boolean contents) {}

    public static Footprint measure(AgentLink agent, Query query) {
        List<List<String>> rows = agent.ask(
                query.maxTime().plus(LiveLayout.PATIENCE),
                "footprint",
                query.className(),
                query.loader(),
                query.field(),
                query.maxObjects(),
                query.maxTime().toMillis(),
                query.contents());
        List<String> walk = of(rows, "walk").findFirst().orElseThrow();
        List<ClassShare> classes = of(rows, "class")
                .map(row -> new ClassShare(
                        row.get(1),
                        number(row, 2),
                        number(row, 3),
                        number(row, 4),
                        number(row, 5),
                        number(row, 5) * number(walk, 3)))
                .sorted(Comparator.comparingLong(ClassShare::bytes).reversed().thenComparing(ClassShare::type))
                .toList();
        List<Repeated> texts = of(rows, "text")
                .map(row -> new Repeated(row.get(1), number(row, 2), number(row, 3)))
                .toList();
        List<String> strings = of(rows, "strings").findFirst().orElseThrow();
        return new Footprint(
                walk.get(1),
                classes.stream().mapToLong(ClassShare::bytes).sum(),
                classes.stream().mapToLong(ClassShare::objects).sum(),
                walk.get(2).isEmpty() ? null : walk.get(2),
                number(walk, 4),
                classes,
                new Strings(number(strings, 1), number(strings, 2), number(strings, 3), number(strings, 4), texts));
    }

    public long emptyBytes() {
        return classes.stream().mapToLong(ClassShare::emptyBytes).sum();
    }

    private static Stream<List<String>> of(List<List<String>> rows, String kind) {
        return rows.stream().filter(row -> row.get(0).equals(kind));
    }

    private static long number(List<String> row, int cell) {
        return Long.parseLong(row.get(cell));
    }
}
