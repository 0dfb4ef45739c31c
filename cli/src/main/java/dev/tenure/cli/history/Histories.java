package dev.tenure.cli.history;

import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a GC log or a JFR file, with progress and any warning on stderr. */
public final class Histories {
    private Histories() {}

    public static GcSummary read(List<Path> files, Consumer<GcEvent> listener) {
        return read(files, Set.of(), listener).summary();
    }

    /** A log is given as a JFR file that has none of the extras. */
    public static Jfr read(List<Path> files, Set<Jfr.Extra> extras, Consumer<GcEvent> listener) {
        Jfr read;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            read = Jfr.isJfr(files.get(0))
                    ? Jfr.read(files, extras, listener)
                    : new Jfr(GcLog.read(files, listener), List.of(), List.of(), Optional.empty());
        }
        new HistoryWords(read.summary()).warn();
        return read;
    }
}
