package dev.tenure.cli.inspect;

import static dev.tenure.cli.inspect.Cells.pad;

import dev.tenure.analysis.Units;
import dev.tenure.inspector.agent.PromotedSites;
import dev.tenure.inspector.status.GcCount;
import dev.tenure.inspector.status.Pool;
import dev.tenure.inspector.status.Rates;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.Tenuring;
import dev.tenure.inspector.threads.BusyThreads.Busy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** What {@code top} shows: the latest status, and the history of its figures. */
final class TopView {
    /** More than any terminal is wide. */
    private static final int HISTORY = 600;

    private static final String ALLOCATION = "Allocation";
    private static final String PROMOTION = "Promotion";
    private static final String PAUSES = "Pauses";
    private static final int LABEL = 11;
    private static final int FIGURES = 20;
    private static final int AGES = 32;

    private final Map<String, List<Long>> histories = new HashMap<>();
    private final @Nullable AgentPanel agent;
    private Status status;
    private Rates rates = Rates.UNKNOWN;
    private List<Busy> threads = List.of();
    private String warning;

    TopView(Status first, @Nullable PromotedSites sites) {
        agent = sites == null ? null : new AgentPanel(sites);
        status = first;
        warning = String.join(" ", first.notes());
    }

    void update(Status latest, List<Busy> busiest) {
        rates = Rates.between(status, latest);
        if (agent != null) {
            agent.update(status, latest);
        }
        status = latest;
        threads = busiest;
        warning = String.join(" ", latest.notes());
        latest.pools().forEach(pool -> remember(pool.name(), pool.usedBytes()));
        remember(ALLOCATION, rates.allocatedBytesPerSecond());
        remember(PROMOTION, rates.promotedBytesPerSecond());
        remember(PAUSES, rates.pauseMillis() == null ? null : Math.round(rates.pauseMillis() * 1000));
    }

    void warn(String message) {
        warning = message;
    }

    private void remember(String name, @Nullable Long value) {
        List<Long> history = history(name);
        history.add(value == null ? -1 : value);
        if (history.size() > HISTORY) {
            history.remove(0);
        }
    }

    private List<Long> history(String name) {
        return histories.computeIfAbsent(name, absent -> new ArrayList<>());
    }

    List<AttributedString> draw(Canvas canvas) {
        List<AttributedString> lines = new ArrayList<>();
        lines.add(canvas.join(canvas.bold(StatusText.identity(status)), canvas.plain("  (q quits)")));
        lines.add(canvas.warning(warning));
        int bar = Math.max(4, canvas.columns() / 5);
        int rest = canvas.columns() - LABEL - bar - FIGURES - 1;
        for (Pool pool : status.pools()) {
            if (pool.role() != Pool.Role.CLASS_SPACE) {
                String figures = Units.bytes(pool.used()) + " / " + Units.bytes(pool.committedBytes());
                lines.add(canvas.join(
                        canvas.plain(pad(pool.name(), LABEL)),
                        canvas.bar((double) pool.used() / Math.max(1, pool.committedBytes()), bar),
                        canvas.plain(" " + pad(figures, FIGURES)),
                        chart(canvas, pool.name(), pool.committedBytes(), rest)));
            }
        }
        lines.add(AttributedString.EMPTY);
        lines.add(rate(canvas, ALLOCATION, Cells.rate(rates.allocatedBytesPerSecond()) + " (estimated)", rest));
        lines.add(rate(canvas, PROMOTION, Cells.rate(rates.promotedBytesPerSecond()) + " (estimated)", rest));
        lines.add(rate(canvas, PAUSES, Cells.millis(rates.pauseMillis()) + " in this interval", rest));
        for (GcCount collection : status.collections()) {
            if (collection.count() > 0) {
                lines.add(canvas.plain(" ".repeat(LABEL) + collection.name() + ": " + Units.count(collection.count())
                        + ", paused " + Cells.millis(collection.pauseMillis()) + ", the last "
                        + Cells.millis(collection.lastPauseMillis())));
            }
        }
        if (status.lastCause() != null) {
            lines.add(canvas.plain(" ".repeat(LABEL) + "Last cause: " + status.lastCause()));
        }
        lines.add(AttributedString.EMPTY);
        if (agent != null) {
            lines.addAll(agent.draw(canvas, (canvas.rows() - lines.size()) / 2));
        }
        int room = Math.max(1, canvas.rows() - lines.size() - 1);
        Tenuring tenuring = status.tenuring();
        lines.addAll(
                tenuring == null
                        ? threads(canvas, room)
                        : canvas.beside(ages(canvas, tenuring, room), AGES, threads(canvas, room)));
        return canvas.fit(lines);
    }

    private AttributedString rate(Canvas canvas, String name, String figure, int width) {
        return canvas.join(
                canvas.plain(pad(pad(name, LABEL) + figure, canvas.columns() - width)), chart(canvas, name, 0, width));
    }

    private AttributedString chart(Canvas canvas, String name, long leastTop, int width) {
        List<Long> all = history(name);
        List<Long> shown = all.subList(Math.max(0, all.size() - Math.max(0, width)), all.size());
        return canvas.history(shown, shown.isEmpty() ? 0 : Math.max(leastTop, Collections.max(shown)));
    }

    /** Neighbouring ages share a row when there are too few rows for all. */
    private static List<AttributedString> ages(Canvas canvas, Tenuring tenuring, int room) {
        List<AttributedString> lines = new ArrayList<>();
        lines.add(canvas.bold("Ages, threshold " + tenuring.threshold() + " of " + tenuring.maxThreshold()));
        List<Long> ages = tenuring.bytesByAge();
        if (ages.isEmpty()) {
            lines.add(canvas.plain("Parallel keeps no age table."));
        }
        long total = Math.max(1, ages.stream().mapToLong(Long::longValue).sum());
        int step = Math.max(1, (ages.size() + room - 1) / room);
        for (int from = 0; from < ages.size(); from += step) {
            int to = Math.min(ages.size(), from + step);
            long bytes =
                    ages.subList(from, to).stream().mapToLong(Long::longValue).sum();
            lines.add(canvas.join(
                    canvas.plain(pad(to == from + 1 ? "" + to : (from + 1) + "-" + to, 6)),
                    canvas.bar((double) bytes / total, AGES / 2),
                    canvas.plain(bytes == 0 ? "" : " " + Units.bytes(bytes))));
        }
        return lines;
    }

    private List<AttributedString> threads(Canvas canvas, int room) {
        List<AttributedString> lines = new ArrayList<>();
        lines.add(canvas.bold("Busiest threads"
                + (status.threads() == null ? "" : ", of " + status.threads().live())));
        threads.stream()
                .limit(room)
                .forEach(thread ->
                        lines.add(canvas.plain(pad(Units.percent(thread.cpuPercent() / 100), 6) + thread.name())));
        return lines;
    }
}
