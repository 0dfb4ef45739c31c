package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.Cause;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.Parentheses;
import dev.tenure.analysis.history.PauseTitle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the format of JDK 9 and later. It goes by the {@code GC(n)} that starts each message, as any decorator, the
 * tags included, may be missing. Details come first, and the line with the duration completes an event.
 */
final class UnifiedParser {
    private final JvmFacts jvm;
    private final Consumer<Entry> sink;

    private Entry draft = new Entry();
    private @Nullable Change edenRegions;
    private long archiveRegions;
    private boolean promotionFailed;

    /** A full collection within a cycle of CMS is a concurrent mode failure, which the log names only at debug level. */
    private boolean inCmsCycle;

    /** What Shenandoah said would start its next cycle. */
    private String trigger = "";

    private final PauseTimes times = new PauseTimes();
    /** Waits for the next pause, which may be the young collection that enclosed it. */
    private @Nullable Entry heldFull;

    UnifiedParser(JvmFacts jvm, Consumer<Entry> sink) {
        this.jvm = jvm;
        this.sink = sink;
    }

    /** Takes a line, and says whether it was about a collection. */
    boolean read(String line) {
        int start = line.indexOf("GC(");
        int close = start < 0 ? -1 : Figures.numberEnd(line, start + 3);
        if (close <= start + 3 || !line.startsWith(")", close)) {
            return readUnnumbered(line);
        }
        long id = (long) Figures.number(line, start + 3);
        // Generational ZGC puts "y: ", "Y: " or "O: " first.
        int at = line.startsWith(": ", close + 3) ? close + 5 : close + 2;
        if (line.startsWith("Pause ", at) && !isStepOfPause(line, at)) {
            return readPause(line, start, id, at + "Pause ".length());
        }
        inCmsCycle = inCmsCycle && !(line.startsWith("Concurrent Sweep ", at) && line.endsWith("ms"));
        if (!times.readUnified(line, at) && at < line.length() && line.charAt(at) != ' ') {
            readDetail(line, start, id, at);
        }
        return true;
    }

    /** ZGC on JDK 11 names these as if they were pauses. */
    private static boolean isStepOfPause(String line, int at) {
        return line.startsWith("Pause Roots", at) || line.startsWith("Pause Weak", at) || line.contains(" TLABS");
    }

    private boolean readUnnumbered(String line) {
        int stall = line.indexOf("Allocation Stall (");
        if (stall >= 0 && line.endsWith("ms")) {
            emit(timed(new Entry(), Kind.STALL, "Allocation Stall", line, stall));
            return true;
        }
        times.readSafepoint(line);
        // ZGC alone logs the error, with the thread's name in parentheses.
        jvm.outOfMemory |= jvm.collector == GarbageCollector.ZGC && line.contains("Out Of Memory (");
        if (jvm.collector == GarbageCollector.SHENANDOAH && line.contains("Trigger")) {
            trigger = line.endsWith("(System.gc())") || line.endsWith(": System.gc()") ? "System.gc()" : "";
        }
        promotionFailed |= line.endsWith("Promotion failed");
        return false;
    }

    private void readDetail(String line, int start, long id, int at) {
        switch (line.charAt(at)) {
            case 'D', '-' -> {
                if (!draft(id).readTenuring(line, at) && line.startsWith("DefNew: ", at)) {
                    readYoung(
                            line,
                            id,
                            at,
                            jvm.collector == GarbageCollector.CMS ? GarbageCollector.CMS : GarbageCollector.SERIAL);
                }
            }
            case 'T' -> {
                if (line.startsWith("To-space exhausted", at)) {
                    draft(id).failure = Failure.EVACUATION;
                }
            }
            default -> {}
        }
        int arrow = line.indexOf("->", at);
        if (arrow < 0) {
            return;
        }
        int colon = line.indexOf(':', at);
        Change change = Figures.change(line, arrow);
        if (change == null) {
            return;
        }
        switch (colon < 0 || colon > arrow ? "" : line.substring(at, colon)) {
            case "PSYoungGen" -> readYoung(line, id, at, GarbageCollector.PARALLEL);
            case "ParNew" -> readYoung(line, id, at, GarbageCollector.CMS);
            case "Tenured", "ParOldGen", "PSOldGen", "CMS" -> draft(id).old = change;
            case "Metaspace" -> draft(id).metaspace = change;
            case "Eden regions" -> {
                draft(id);
                edenRegions = change;
            }
            case "Survivor regions" -> draft(id).survivor = change;
            case "Old regions" -> draft(id).old = change;
            case "Archive regions" -> archiveRegions = change.before();
            case "Humongous regions" -> draft(id).humongous = change;
            case "" -> readConcurrent(line, start, id, at, change);
            default -> {}
        }
    }

    private void readYoung(String line, long id, int at, GarbageCollector collector) {
        jvm.uses(collector);
        draft(id).young = Figures.changeAfter(line, ":", at);
        draft.survivor = Figures.changeAfter(line, "From:", at);
    }

    private void readConcurrent(String line, int start, long id, int at, Change heap) {
        int cycle = line.indexOf(" Collection (", at);
        Entry entry = new Entry();
        entry.id = id;
        entry.heap = heap;
        if (cycle >= 0) {
            jvm.uses(GarbageCollector.ZGC);
            entry.cause = Parentheses.within(line, cycle + " Collection ".length());
            emit(timed(entry, Kind.CYCLE, line.substring(at, cycle) + " Collection", line, start));
        } else if (line.startsWith("Concurrent cleanup", at)) {
            emit(timed(entry, Kind.CLEANUP, "Concurrent cleanup", line, start));
        }
    }

    private boolean readPause(String line, int start, long id, int at) {
        int arrow = line.indexOf("->", at);
        if (!line.endsWith("ms")) {
            // Without sizes it announces the pause; with them it was cut short.
            times.begin();
            return arrow < 0;
        }
        int titleEnd = line.lastIndexOf(' ', arrow < 0 ? line.length() : arrow);
        if (titleEnd <= at || Figures.numberBefore(line, line.length() - 2) < 0) {
            return false;
        }
        PauseTitle title = PauseTitle.of(line.substring(at, titleEnd));
        if (title.collector() != GarbageCollector.UNKNOWN) {
            jvm.uses(title.collector());
        }
        Entry entry = new Entry();
        entry.id = id;
        if (title.kind().isCollection() && draft.id == id) {
            entry = draft;
            draft = new Entry();
        }
        entry.heap = Figures.change(line, arrow);
        entry.cause = title.kind() == Kind.REMARK ? trigger : title.cause();
        if (title.evacuationFailed()) {
            entry.failure = Failure.EVACUATION;
        } else if (promotionFailed && title.kind() == Kind.YOUNG) {
            entry.failure = Failure.PROMOTION;
            promotionFailed = false;
        }
        if (title.kind() == Kind.FULL && inCmsCycle && Cause.of(entry.cause).isLackOfHeap()) {
            entry.failure = Failure.CONCURRENT_MODE;
        }
        inCmsCycle = title.collector() == GarbageCollector.CMS || (inCmsCycle && title.kind() != Kind.FULL);
        sizeRegions(entry);
        entry.timing = times.end();
        emit(timed(entry, title.kind(), title.name(), line, start));
        return true;
    }

    /** Turns G1's counts of regions into bytes. */
    private void sizeRegions(Entry entry) {
        Change eden = edenRegions;
        Change survivor = entry.survivor;
        Change old = entry.old;
        Change humongous = entry.humongous;
        if (entry.young != null) {
            return;
        }
        if (eden == null || survivor == null || old == null || humongous == null || entry.heap == null) {
            // The log begins within this collection's lines.
            entry.survivor = null;
            entry.old = null;
            entry.humongous = null;
            return;
        }
        long regions = eden.before() + survivor.before() + old.before() + humongous.before() + archiveRegions;
        // Without the header: regions are a power of two in size, and more than half full.
        long fill = Math.max(1 << 20, entry.heap.before() / Math.max(1, regions));
        entry.regionBytes = jvm.regionBytes > 0 ? jvm.regionBytes : Long.highestOneBit(2 * fill - 1);
        entry.young = eden.plus(survivor).times(entry.regionBytes);
        entry.survivor = survivor.times(entry.regionBytes);
        entry.old = old.times(entry.regionBytes);
        entry.humongous = humongous.times(entry.regionBytes);
    }

    private Entry draft(long id) {
        if (draft.id != id) {
            draft = new Entry();
            draft.id = id;
            edenRegions = null;
        }
        return draft;
    }

    private Entry timed(Entry entry, Kind kind, String name, String line, int message) {
        entry.kind = kind;
        entry.name = name;
        entry.end = Stamp.ofDecorators(line, message);
        entry.launch = jvm.takeLaunch();
        int length = line.length();
        double millis = line.endsWith("ms")
                ? Figures.numberBefore(line, length - 2)
                : 1_000 * Figures.numberBefore(line, length - 1);
        entry.millis = Math.max(0, millis);
        return entry;
    }

    private void emit(Entry entry) {
        Entry full = heldFull;
        if (full != null && entry.kind == Kind.YOUNG && entry.id == full.id - 1 && entry.launch == null) {
            entry.launch = full.launch;
            full.takeOver(entry);
            sink.accept(entry);
            flush();
            return;
        }
        flush();
        if (entry.kind == Kind.FULL) {
            heldFull = entry;
        } else {
            sink.accept(entry);
        }
    }

    void flush() {
        if (heldFull != null) {
            sink.accept(heldFull);
            heldFull = null;
        }
    }
}
