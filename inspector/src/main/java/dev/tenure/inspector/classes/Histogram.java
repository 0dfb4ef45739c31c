package dev.tenure.inspector.classes;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Watchdog;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The heap's objects by class. Classes of one name from several loaders count as one. */
public record Histogram(List<Row> rows) {
    /** The growth is null after a single look. */
    public record Row(
            String name,
            long instances,
            long bytes,
            @Nullable Long instanceGrowth,
            @Nullable Long byteGrowth) {

        /** What the rows are sorted by. */
        long rank() {
            return byteGrowth == null ? bytes : byteGrowth;
        }
    }

    private static final Pattern LINE = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(.+?)(?: \\([^ ()]+\\))?$");
    /** @param live collect first, so that only reachable objects count */
    static Histogram take(Connection connection, boolean live) {
        String report = connection.run(live ? "GC.class_histogram" : "GC.class_histogram -all", Watchdog.UNLIMITED);
        Histogram histogram = parse(report);
        if (histogram.rows.isEmpty()) {
            throw new AttachFailure("JVM " + connection.jvm().pid() + " gave no histogram: '" + report.strip()
                    + "'. Try again, when it has more native memory to spare.");
        }
        return histogram;
    }

    static Histogram parse(String report) {
        Map<String, Row> rows = new HashMap<>();
        for (Matcher line = LINE.matcher(report); line.find(); ) {
            String name = sourceName(line.group(3));
            Row row = new Row(name, Long.parseLong(line.group(1)), Long.parseLong(line.group(2)), null, null);
            rows.merge(name, row, (a, b) -> new Row(name, a.instances + b.instances, a.bytes + b.bytes, null, null));
        }
        return sorted(rows);
    }

    /** The same rows with their growth, the fastest growing first; a class that has vanished stays, with no instances. */
    Histogram since(Histogram earlier) {
        Map<String, Row> grown = new HashMap<>();
        for (Row then : earlier.rows) {
            grown.put(then.name, new Row(then.name, 0, 0, -then.instances, -then.bytes));
        }
        for (Row now : rows) {
            Row gone = grown.get(now.name);
            long instances = gone == null || gone.instanceGrowth == null ? 0 : gone.instanceGrowth;
            long bytes = gone == null ? 0 : gone.rank();
            grown.put(
                    now.name,
                    new Row(now.name, now.instances, now.bytes, now.instances + instances, now.bytes + bytes));
        }
        return sorted(grown);
    }

    private static Histogram sorted(Map<String, Row> rows) {
        return new Histogram(rows.values().stream()
                .sorted(Comparator.comparingLong(Row::rank).reversed().thenComparing(Row::name))
                .toList());
    }

    /** Turns {@code [[I} into {@code int[][]}. */
    private static String sourceName(String name) {
        return name.startsWith("[") ? Type.getType(name).getClassName() : name;
    }
}
