package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Parentheses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the format of JDK 8 and older, where a pause is a nest of brackets that other output may break over many
 * lines. It follows the brackets, and gives each size and duration to the innermost one that is open.
 */
final class LegacyParser {
    private static final int DEEPEST = 8;

    private enum Part {
        PAUSE,
        YOUNG,
        OLD,
        METASPACE,
        OTHER
    }

    private record Bracket(Part part, Entry entry) {}

    private final JvmFacts jvm;
    private final Consumer<Entry> sink;
    private final Deque<Bracket> open = new ArrayDeque<>();

    private double youngMillis;
    private long brokenPauses;
    private boolean cutWithinFigure;
    /** G1 gives its sizes some lines after the closing bracket. */
    private @Nullable Entry closed;

    LegacyParser(JvmFacts jvm, Consumer<Entry> sink) {
        this.jvm = jvm;
        this.sink = sink;
    }

    /** Takes a line, and says whether it was part of a pause. */
    boolean read(String line) {
        if (cutWithinFigure) {
            cutWithinFigure = false;
            dropBrokenPause();
        }
        if (open.isEmpty()) {
            int start = findPause(line);
            if (start < 0) {
                readTimes(line);
                return readG1Sizes(line);
            }
            scan(line, start);
            readTimes(line);
            return true;
        }
        if (open.getFirst().entry().readTenuring(line, Math.max(line.indexOf("Desired"), line.indexOf("- age")))) {
            return true;
        }
        // The application's own brackets must not count.
        boolean ours = line.contains(" secs]")
                || line.contains("K->")
                || line.contains("[Class Histogram")
                || line.contains("[DefNew")
                || line.contains("[ParNew")
                || line.contains("[CMS")
                || line.contains("[Tenured")
                || findPause(line) >= 0;
        if (ours) {
            scan(line, 0);
            readTimes(line);
        }
        return ours;
    }

    private void readTimes(String line) {
        if (closed != null) {
            PauseTimes.readLegacy(line, closed.timing);
        }
    }

    private static int findPause(String line) {
        for (int at = line.indexOf("GC"); at >= 0; at = line.indexOf("GC", at + 2)) {
            int bracket = line.startsWith("[Full ", at - 6) ? at - 6 : at - 1;
            if (opensPause(line, bracket)) {
                return bracket;
            }
        }
        return -1;
    }

    private static boolean opensPause(String line, int at) {
        int rest = line.startsWith("[GC", at) ? at + 3 : line.startsWith("[Full GC", at) ? at + 8 : -1;
        if (rest < 0) {
            return false;
        }
        rest += line.startsWith(" ", rest) ? 1 : 0;
        // A thread or a logger may be named [GC-watcher] or [GC 1]. A pause has a duration or a bracket within.
        int close = line.indexOf(']', rest);
        if (close >= 0 && line.lastIndexOf('[', close) == at && !line.startsWith(" secs]", close - 5)) {
            return false;
        }
        return rest == line.length()
                || "([- 0123456789".indexOf(line.charAt(rest)) >= 0
                || line.startsWith("TLAB", rest)
                || line.startsWith("Before GC", rest)
                || line.startsWith("invoke=", rest)
                || line.startsWith("pause", rest)
                || line.startsWith("remark", rest)
                || line.startsWith("cleanup", rest);
    }

    private void scan(String line, int from) {
        for (int at = from; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '[' && opensPause(line, at)) {
                begin(line, at);
            } else if (!open.isEmpty()) {
                Bracket innermost = open.getFirst();
                switch (c) {
                    case '[' -> nest(innermost.entry(), line, at + 1);
                    case ']' -> close(line, at);
                    case '(' -> remark(innermost.entry(), line, at + 1);
                    case '-' -> dash(innermost, line, at);
                    default -> {}
                }
            }
        }
        // The JVM breaks a pause's line only between its parts. What follows a figure that was cut would read as
        // another.
        if (!open.isEmpty() && line.contains("->") && "0123456789.>-".indexOf(line.charAt(line.length() - 1)) >= 0) {
            cutWithinFigure = true;
        }
    }

    private void begin(String line, int at) {
        // Only CMS's remark may enclose another pause. Any other that is still open was cut short.
        if (open.size() > 1 || (!open.isEmpty() && open.getFirst().entry().kind != Kind.REMARK)) {
            dropBrokenPause();
        }
        flush();
        jvm.legacy = true;
        boolean full = line.startsWith("[Full", at);
        int rest = at + (full ? "[Full GC " : "[GC ").length();
        Entry entry = new Entry();
        name(entry, full ? Kind.FULL : Kind.YOUNG, full ? "Full" : "Young");
        if (line.startsWith("pause", rest)) {
            jvm.uses(GarbageCollector.G1);
            rest += "pause ".length();
        } else if (line.startsWith("remark", rest)) {
            name(entry, Kind.REMARK, "Remark");
        } else if (line.startsWith("cleanup", rest)) {
            name(entry, Kind.PHASE, "Cleanup");
        }
        String cause = line.startsWith("(", rest) ? Parentheses.within(line, rest) : "";
        switch (cause) {
            case "young", "mixed" -> {}
            case "CMS Initial Mark" -> cms(entry, Kind.PHASE, "Initial Mark");
            case "CMS Final Remark" -> {
                if (open.isEmpty()) {
                    cms(entry, Kind.REMARK, "Remark");
                } else {
                    entry.cause = cause;
                }
            }
            case "System" -> entry.cause = "System.gc()";
            default -> entry.cause = cause;
        }
        if (cause.equals("Ergonomics")) {
            jvm.uses(GarbageCollector.PARALLEL);
        }
        int stampEnd = at;
        int number = Figures.numberStart(line, at - 2);
        if (line.startsWith("#", number - 1)) {
            // -XX:+PrintGCID
            stampEnd = number - 1;
        }
        entry.end = Stamp.ofLegacy(line, stampEnd);
        youngMillis = 0;
        open.push(new Bracket(Part.PAUSE, entry));
    }

    private void nest(Entry entry, String line, int at) {
        Part part = Part.OTHER;
        if (line.startsWith("DefNew", at) || line.startsWith("ParNew", at)) {
            part = Part.YOUNG;
            if (jvm.collector == GarbageCollector.UNKNOWN) {
                jvm.uses(line.startsWith("DefNew", at) ? GarbageCollector.SERIAL : GarbageCollector.CMS);
            }
        } else if (line.startsWith("PSYoungGen", at)) {
            part = Part.YOUNG;
            jvm.uses(GarbageCollector.PARALLEL);
        } else if (line.startsWith("Tenured", at)
                || line.startsWith("ParOldGen", at)
                || line.startsWith("PSOldGen", at)
                || (line.startsWith("CMS", at) && !line.startsWith("CMS-", at) && !line.startsWith("CMS Perm", at))) {
            part = Part.OLD;
        } else if (line.startsWith("Metaspace", at)) {
            part = Part.METASPACE;
        } else if (line.startsWith("1 CMS-initial-mark", at)) {
            cms(entry, Kind.PHASE, "Initial Mark");
        } else if (line.startsWith("YG occupancy", at)) {
            cms(entry, Kind.REMARK, "Remark");
        }
        open.push(new Bracket(part, entry));
        if (open.size() > DEEPEST) {
            open.clear();
        }
    }

    /** Takes a note in parentheses. */
    private static void remark(Entry entry, String line, int at) {
        if (Figures.isDigit(line, at)) {
            return;
        }
        if (line.startsWith("mixed)", at)) {
            name(entry, Kind.MIXED, "Young (Mixed)");
        } else if (line.startsWith("initial-mark)", at)) {
            entry.name = "Young (Concurrent Start)";
        } else if (line.startsWith("to-space ", at)) {
            entry.failure = Failure.EVACUATION;
        } else if (line.startsWith("promotion failed)", at)) {
            entry.failure = Failure.PROMOTION;
        } else if (line.startsWith("concurrent mode failure)", at)) {
            entry.concurrentModeFailed = true;
        }
    }

    private static void dash(Bracket bracket, String line, int at) {
        Entry entry = bracket.entry();
        if (line.startsWith("--", at) && bracket.part() == Part.PAUSE && entry.kind == Kind.YOUNG) {
            entry.failure = entry.failure == Failure.NONE ? Failure.PROMOTION : entry.failure;
        }
        Change change = line.startsWith("->", at) ? Figures.change(line, at) : null;
        if (change != null) {
            switch (bracket.part()) {
                case PAUSE -> entry.heap = change;
                case YOUNG -> entry.young = change;
                case OLD -> entry.old = change;
                case METASPACE -> entry.metaspace = change;
                case OTHER -> {}
            }
        }
    }

    private void close(String line, int at) {
        Bracket bracket = open.pop();
        double millis = line.startsWith(" secs", at - 5) ? 1_000 * Figures.numberBefore(line, at - 5) : -1;
        Entry entry = bracket.entry();
        if (bracket.part() == Part.YOUNG) {
            youngMillis = Math.max(0, millis);
        } else if (bracket.part() == Part.PAUSE && millis < 0) {
            // Not its own bracket: a line that opened this one was passed over.
            open.push(bracket);
        } else if (bracket.part() == Part.PAUSE) {
            // The time of a collection within CMS's remark is in the remark's too.
            entry.end = entry.end.plus(millis);
            entry.millis = Math.max(0, entry.millis + millis);
            if (!open.isEmpty()) {
                open.getFirst().entry().millis -= millis;
            }
            complete(entry);
        }
    }

    private void complete(Entry entry) {
        flush();
        entry.launch = jvm.takeLaunch();
        closed = entry;
        if (entry.kind == Kind.YOUNG && entry.old != null) {
            Entry full = new Entry();
            name(full, Kind.FULL, "Full");
            full.cause = entry.cause;
            full.end = entry.end;
            full.millis = Math.max(0, entry.millis - youngMillis);
            // Old's "before" follows the failed promotion, and young's "after" precedes the full collection.
            if (entry.heap != null && entry.young != null) {
                long oldBefore = entry.heap.before() - entry.young.before();
                entry.old = new Change(oldBefore, entry.old.after(), -1, entry.old.capacity());
                entry.young = entry.heap.minus(entry.old);
            }
            full.takeOver(entry);
            flush();
            closed = full;
        }
        if (entry.concurrentModeFailed) {
            closed.failure = Failure.CONCURRENT_MODE;
        }
    }

    private boolean readG1Sizes(String line) {
        int at = closed == null ? -1 : line.indexOf("[Eden: ");
        if (closed == null || at < 0) {
            return false;
        }
        Change eden = Figures.changeAfter(line, "Eden:", at);
        Change survivor = Figures.changeAfter(line, "Survivors:", at);
        Change heap = Figures.changeAfter(line, "Heap:", at);
        if (eden != null && survivor != null && heap != null) {
            // The limit is not logged: by default it is an eighth of young's target.
            long limit = closed.desiredSurvivorBytes > 0
                    ? 2 * closed.desiredSurvivorBytes
                    : (eden.capacityBefore() + survivor.before()) / 8;
            closed.survivor = new Change(survivor.before(), survivor.after(), -1, limit);
            closed.young = eden.plus(survivor);
            closed.heap = heap;
            closed.regionBytes = Math.max(1 << 20, Long.lowestOneBit(eden.capacity() | survivor.after()));
            closed.metaspace = Figures.changeAfter(line, "Metaspace:", at);
        }
        return true;
    }

    private void cms(Entry entry, Kind kind, String name) {
        jvm.uses(GarbageCollector.CMS);
        name(entry, kind, name);
    }

    private static void name(Entry entry, Kind kind, String name) {
        entry.kind = kind;
        entry.name = name;
    }

    /** Gives up a pause that the next lines will not continue. */
    void abandonPause() {
        open.clear();
    }

    private void dropBrokenPause() {
        brokenPauses += open.isEmpty() ? 0 : 1;
        open.clear();
    }

    /** How many began, and could not be read to their end. */
    long brokenPauses() {
        return brokenPauses + (open.isEmpty() ? 0 : 1);
    }

    void flush() {
        if (closed != null) {
            sink.accept(closed);
            closed = null;
        }
    }
}
