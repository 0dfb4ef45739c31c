package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.history.PauseTitle;
import java.util.function.Consumer;

/** Reads Shenandoah's backport to JDK 8, which gives each phase one line: {@code [Pause Init Mark, 2.000 ms]}. */
final class LegacyShenandoahParser {
    private static final String PAUSE = "[Pause ";
    private static final String END = " ms]";

    private final JvmFacts jvm;
    private final Consumer<Entry> sink;

    LegacyShenandoahParser(JvmFacts jvm, Consumer<Entry> sink) {
        this.jvm = jvm;
        this.sink = sink;
    }

    /** Takes a line, and says whether it was about a phase. */
    boolean read(String line) {
        if (!line.endsWith(END)) {
            return line.endsWith(", start]");
        }
        int pause = line.indexOf(PAUSE);
        int start = pause >= 0 ? pause : line.indexOf("[Concurrent ");
        int comma = line.lastIndexOf(", ");
        if (start < 0 || comma < start) {
            return false;
        }
        int arrow = line.indexOf("->", start);
        Entry entry = new Entry();
        if (pause >= 0) {
            int titleStart = pause + PAUSE.length();
            int titleEnd = arrow < 0 ? comma : line.lastIndexOf(' ', arrow);
            PauseTitle title = PauseTitle.of(line.substring(titleStart, Math.max(titleStart, titleEnd)));
            entry.kind = title.kind();
            entry.name = title.name();
        } else if (line.startsWith("[Concurrent cleanup", start) && arrow >= 0) {
            entry.kind = Kind.CLEANUP;
            entry.name = "Concurrent cleanup";
        } else {
            return true;
        }
        jvm.legacy = true;
        jvm.uses(GarbageCollector.SHENANDOAH);
        entry.heap = Figures.change(line, arrow);
        entry.millis = Math.max(0, Figures.numberBefore(line, line.length() - END.length()));
        entry.end = Stamp.ofLegacy(line, start).plus(entry.millis);
        entry.launch = jvm.takeLaunch();
        sink.accept(entry);
        return true;
    }
}
