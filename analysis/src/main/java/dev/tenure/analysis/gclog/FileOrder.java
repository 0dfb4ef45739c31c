package dev.tenure.analysis.gclog;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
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
    /** A copy may begin or end within a collection, which then reads differently. So several events mark its place. */
    static final int FIRST_EVENTS = 3;

    /** For the same reason, so many events on either side of the end of an overlap are compared, not counted. */
    private static final int SEAM = 2;

    private static final long UNSEEN = -1;

    record Start(Path file, List<Entry> events) {
        Entry first() {
            return events.get(0);
        }

        /** The first whose stamp cannot have been cut. */
        Entry whole() {
            return events.get(Math.min(1, events.size() - 1));
        }
    }

    private final List<Start> unread;
    private final boolean dated;
    /** For each file's first events, how many events had been taken when it was met. */
    private final Map<Entry.Identity, Long> metAt = new HashMap<>();

    private final Deque<Entry> latest = new ArrayDeque<>();
    private List<Entry> beforeSeam = List.of();
    private long taken;
    private long repeated;
    private long toCompare;
    private long lastId = -1;
    private double lastMillis = Double.NaN;

    FileOrder(List<Start> starts) {
        dated = starts.stream()
                .noneMatch(start -> Double.isNaN(start.whole().end.wall()));
        ToDoubleFunction<Entry> time = entry -> dated ? entry.end.wall() : entry.end.uptime();
        unread = new ArrayList<>(starts);
        unread.sort(Comparator.comparing(Start::whole, Comparator.comparingDouble(time))
                .thenComparingLong(start -> start.whole().id)
                .thenComparing(start -> start.first().launch == null)
                .thenComparing(Start::first, Comparator.comparingDouble(time)));
        starts.stream()
                .flatMap(start -> start.events().stream())
                .filter(Entry::isIdentifiable)
                .forEach(event -> metAt.put(event.identity(), UNSEEN));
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
        long overlap = overlap(next);
        repeated = Math.max(0, overlap - SEAM);
        toCompare = overlap > 0 ? overlap - repeated + SEAM : next.first().launch == null ? 1 : 0;
        beforeSeam = List.copyOf(latest);
        lastId = overlap > 0 ? lastId : -1;
        return next.file();
    }

    /** Whether the file to read now begins with events that have been read. */
    boolean overlaps() {
        return toCompare > 1;
    }

    /** Takes the current file's next event, unless an earlier file had it. */
    boolean take(Entry entry) {
        if (repeated > 0) {
            repeated--;
            return false;
        }
        if (toCompare-- > 0 && beforeSeam.stream().anyMatch(entry::isPartOf)) {
            return false;
        }
        if (!unread.isEmpty()) {
            remember(entry);
        }
        taken++;
        lastId = entry.launch == null ? Math.max(lastId, entry.id) : entry.id;
        lastMillis = entry.end.millis();
        return true;
    }

    private void remember(Entry entry) {
        metAt.replace(entry.identity(), UNSEEN, taken);
        if (entry.launch != null) {
            latest.clear();
        }
        latest.addLast(entry);
        if (latest.size() > 2 * SEAM) {
            latest.removeFirst();
        }
    }

    /** How many of a file's events have been taken from others. */
    private long overlap(Start start) {
        for (int index = start.events().size() - 1; index >= 0; index--) {
            long at = metAt.getOrDefault(start.events().get(index).identity(), UNSEEN);
            if (at != UNSEEN) {
                return index + taken - at;
            }
        }
        return 0;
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
