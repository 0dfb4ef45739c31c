package dev.tenure.analysis.gclog;

import dev.tenure.analysis.gclog.FileOrder.Start;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One pass over a GC log: a file, or the files of a rotation in any order. */
public final class GcLog {
    /** The lines of the application's own that may come first, where the log went to stdout. */
    private static final int LONGEST_PREAMBLE = 10_000;

    private final JvmFacts jvm;
    private final UnifiedParser unified;
    private final LegacyParser legacy;
    private final LegacyShenandoahParser shenandoah;
    private final Containers containers = new Containers();
    private boolean newFile;
    private long entries;
    private long unknownLines;
    private long brokenLines;
    private String firstUnknown = "";

    private GcLog(JvmFacts jvm, Consumer<Entry> sink) {
        this.jvm = jvm;
        Consumer<Entry> marking = entry -> {
            entries++;
            entry.firstInFile = newFile;
            newFile = false;
            entry.completeSpaces();
            sink.accept(entry);
        };
        unified = new UnifiedParser(jvm, marking);
        legacy = new LegacyParser(jvm, marking);
        shenandoah = new LegacyShenandoahParser(jvm, marking);
    }

    public static GcSummary read(List<Path> files) {
        return read(files, event -> {});
    }

    /** Reads the log, and shows each event to the listener on the way. */
    public static GcSummary read(List<Path> files, Consumer<GcEvent> listener) {
        files.forEach(OtherFormats::refuse);
        Tally tally = new Tally();
        JvmFacts jvm = new JvmFacts();
        LogHistory history = new LogHistory(jvm, listener.andThen(tally::add));
        // A single file may be a pipe, which can be read only once.
        List<Path> first = new ArrayList<>(files.size() == 1 ? files : List.of());
        FileOrder order = new FileOrder(files.size() == 1 ? List.of() : starts(files, first));
        GcLog log = new GcLog(jvm, entry -> {
            if (order.take(entry)) {
                history.add(entry);
            }
        });
        first.forEach(file -> log.parse(file, () -> false));
        for (Path file = order.next(); file != null; file = order.next()) {
            if (order.overlaps()) {
                log.legacy.abandonPause();
            }
            log.parse(file, () -> false);
        }
        history.flush();
        log.requireLog(files.get(0));
        LogClock clock = history.clock();
        return tally.summary(
                Source.LOG,
                jvm.summary(),
                new GcSummary.Extent(
                        clock.now() > 0 ? clock.now() : null,
                        clock.runs(),
                        new GcSummary.Unknown(log.unknownLines, log.firstUnknown),
                        log.brokenLines + log.legacy.brokenPauses(),
                        clock.stepsBack(),
                        false),
                jvm.outOfMemory);
    }

    /** Whether the first lines of a file are those of a log. */
    public static boolean beginsAsLog(Path file) {
        GcLog peek = new GcLog(new JvmFacts(), entry -> {});
        peek.parse(file, () -> peek.isLog() || peek.unknownLines > LONGEST_PREAMBLE);
        return peek.isLog();
    }

    /** Reads the first events of each file. Those with none, which may still have a header, are added to the list. */
    private static List<Start> starts(List<Path> files, List<Path> eventless) {
        List<Start> starts = new ArrayList<>();
        for (Path file : files) {
            List<Entry> found = new ArrayList<>();
            GcLog peek = new GcLog(new JvmFacts(), found::add);
            peek.parse(file, () -> found.size() >= FileOrder.FIRST_EVENTS);
            if (!found.isEmpty()) {
                starts.add(new Start(
                        file, found.stream().limit(FileOrder.FIRST_EVENTS).toList()));
            } else if (peek.unknownLines > 0 || peek.jvm.collector != GarbageCollector.UNKNOWN) {
                peek.requireLog(file);
                eventless.add(file);
            }
        }
        return starts;
    }

    private void parse(Path file, BooleanSupplier enough) {
        newFile = true;
        containers.nextFile();
        try (LogLines lines = new LogLines(file)) {
            String previous = "";
            for (String line = lines.next(); line != null && !enough.getAsBoolean(); line = lines.next()) {
                if (unified.read(line) || legacy.read(line) || shenandoah.read(line)) {
                    containers.check(line);
                } else if (!Chatter.breaksLines(previous)) {
                    // A copy may begin or end anywhere.
                    passOver(line, /* mayBeCut= */ newFile || lines.wasCut());
                }
                previous = line;
            }
            if (lines.wasCut()) {
                legacy.abandonPause();
            }
        } catch (IOException e) {
            throw new GcLogException("cannot read " + file + ": " + e.getMessage() + ". Check the file.", e);
        }
        unified.flush();
        legacy.flush();
    }

    private void passOver(String line, boolean mayBeCut) {
        if (!mayBeCut && isPieceOfPause(line)) {
            brokenLines++;
        } else if (!isHeaderOrChatter(line) && unknownLines++ == 0) {
            firstUnknown = line;
        }
    }

    /** Sizes with a duration, or a numbered pause with sizes, that no parser could take. */
    private static boolean isPieceOfPause(String line) {
        int arrow = line.indexOf("->");
        return arrow > 0
                && Figures.change(line, arrow) != null
                && (line.contains(" secs]")
                        || line.contains(") Pause ")
                        || (line.endsWith("ms") && Figures.isDigit(line, line.length() - 3)));
    }

    private boolean isHeaderOrChatter(String line) {
        // Most lines of JDK 8's G1 are indented details.
        return line.startsWith("   [") || line.startsWith("      [") || jvm.read(line) || Chatter.knows(line);
    }

    private boolean isLog() {
        return entries > 0 || jvm.collector != GarbageCollector.UNKNOWN || jvm.legacy;
    }

    private void requireLog(Path file) {
        if (!isLog() && !Files.isRegularFile(file)) {
            throw new GcLogException(
                    file + " gave no HotSpot GC log. If it is a recording or a JFR file, save it to a file first.");
        }
        if (!isLog() && file.toString().endsWith(".jfr") && file.toFile().length() == 0) {
            throw new GcLogException(
                    file
                            + " is empty, as JFR leaves it until the recording ends. Dump it with jcmd PID JFR.dump; if the JVM has died, give the chunks in its JFR repository.");
        }
        if (!isLog()) {
            String empty = file.toFile().length() == 0 ? "empty, so " : "";
            throw new GcLogException(file + " is " + empty + "neither a recording nor a HotSpot GC log. Make one with"
                    + " 'tenure record', or with -Xlog:gc*:file=gc.log.");
        }
    }
}
