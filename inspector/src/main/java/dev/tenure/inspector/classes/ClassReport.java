package dev.tenure.inspector.classes;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Watchdog;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What fills a JVM's heap, by class, and its metaspace, by loader.
 *
 * @param live whether a collection came first; otherwise garbage is counted too
 * @param intervalMillis the time between two looks; null after one
 */
public record ClassReport(
        long pid,
        boolean live,
        @Nullable Long intervalMillis,
        long instances,
        long bytes,
        List<Histogram.Row> classes,
        List<Loaders> loaders) {

    /** Stops the JVM while it walks its heap: twice, if there is an interval. */
    public static ClassReport take(Connection connection, boolean live, @Nullable Duration interval) {
        Histogram histogram = Histogram.take(connection, live);
        if (interval != null) {
            Watchdog.pause(connection.jvm(), interval);
            histogram = Histogram.take(connection, live).since(histogram);
        }
        return of(connection, live, interval, histogram.rows());
    }

    /** Leaves the heap alone. */
    public static ClassReport loadersOnly(Connection connection) {
        return of(connection, false, null, List.of());
    }

    private static ClassReport of(
            Connection connection, boolean live, @Nullable Duration interval, List<Histogram.Row> rows) {
        return new ClassReport(
                connection.jvm().pid(),
                live,
                interval == null ? null : interval.toMillis(),
                rows.stream().mapToLong(Histogram.Row::instances).sum(),
                rows.stream().mapToLong(Histogram.Row::bytes).sum(),
                rows,
                Loaders.of(connection));
    }
}
