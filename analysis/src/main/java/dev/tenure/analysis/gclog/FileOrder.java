package dev.tenure.analysis.gclog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the order of a log's files by their events, as the names of a rotation wrap around, and passes over the
 * events that an earlier file had too.
 */
final class FileOrder {
    record Start(Path file, Entry first) {}

    private static final long UNSEEN = -1;

    private final List<Start> unread;
    private final boolean dated;
    /** For each file's first event, how many events had been taken when it was met. */
    private final Map<Entry.Identity, Long> metAt = new HashMap<>();

    private long taken;
    private long repeated;
    private long lastId = -1;
    private double lastMillis = Double.NaN;

    FileOrder(List<Start> starts) {
        dated = starts.stream()
                .noneMatch(start -> Double.isNaN(start.first().end.wall()));
        ToDoubleFunction<Start> time =
                start -> dated ? start.first().end.wall() : start.first().end.uptime();
        unread = new ArrayList<>(starts);
        unread.sort(Comparator.comparingDouble(time).thenComparingLong(start -> start.first().id));
        starts.stream()
                .map(Start::first)
                .filter(Entry::isIdentifiable)
                .forEach(first -> metAt.put(first.identity(), UNSEEN));
    }

    /** The file to read now, or null after the last. */
    @Nullable
    Path next() {
        if (unread.isEmpty()) {
            return null;
        }
        Start next = unread.stream()
                .filter(start -> overlap(start) > 0)
                .findFirst()
                .or(() -> unread.stream().filter(this::continuesRun).findFirst())
                .orElse(unread.get(0));
        unread.remove(next);
        repeated = overlap(next);
        lastId = repeated > 0 ? lastId : -1;
        return next.file();
    }

    /** Takes the current file's next event, unless an earlier file had it. */
    boolean take(Entry entry) {
        if (repeated > 0) {
            repeated--;
            return false;
        }
        if (!unread.isEmpty()) {
            metAt.replace(entry.identity(), UNSEEN, taken);
        }
        taken++;
        lastId = entry.launch == null ? Math.max(lastId, entry.id) : entry.id;
        lastMillis = entry.end.millis();
        return true;
    }

    private long overlap(Start start) {
        long at = metAt.getOrDefault(start.first().identity(), UNSEEN);
        return at == UNSEEN ? 0 : taken - at;
    }

    /** Uptimes alone would interleave the files from before and after a restart. */
    private boolean continuesRun(Start start) {
        Entry first = start.first();
        return !dated
                && lastId >= 0
                && first.launch == null
                && (first.id > lastId || !first.kind.isCollection())
                && first.id <= lastId + LogClock.SKIPPED_IDS
                && !(first.end.millis() < lastMillis);
    }
}
