package dev.tenure.cli.log;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;

import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.gclog.LogSummary;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.ProblemsText;
import dev.tenure.cli.understand.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code explain}, for a GC log. */
public final class LogExplanation {
    private static final int CAUSES = 10;

    private final List<Path> files;
    private final LogSummary log;
    private final LogWords words;

    private LogExplanation(List<Path> files, LogSummary log) {
        this.files = files;
        this.log = log;
        this.words = new LogWords(log);
    }

    /** Reads a log, with progress and the warning about unknown lines on stderr. */
    public static LogSummary read(List<Path> files, Consumer<GcEvent> listener) {
        LogSummary log;
        try (Progress progress = new Progress("Reading the log")) {
            log = GcLog.read(files, listener);
        }
        new LogWords(log).warn();
        return log;
    }

    /** Explains the whole log, or one collection of it. */
    public static void print(List<Path> files, @Nullable Integer collection, Output output) {
        if (collection != null) {
            LoggedCollection.print(files, collection, output);
            return;
        }
        LogSummary log = read(files, event -> {});
        output.print(() -> LogDocument.of(log), new LogExplanation(files, log)::write);
    }

    private void write(Text text) {
        text.paragraph(String.join(" ", words.verdict()));
        if (log.timeline().isEmpty()) {
            return;
        }
        ProblemsText.writeOthers(log.diagnosis(), text);
        text.heading("Measured" + (words.facts().isEmpty() ? "" : " (" + String.join(", ", words.facts()) + ")"))
                .table(figures());
        if (!log.byRule().isEmpty()) {
            Table rules = new Table("Rule", ">Collections", ">Promoted in them");
            log.byRule()
                    .forEach(share -> rules.row(
                            LogWords.rule(share.rule()), count(share.collections()), bytes(share.promotedBytes())));
            text.heading("Promotion, by the rule inferred for each collection").table(rules);
        }
        Table causes = new Table("Event", "Cause", ">Count", ">Total", ">Longest");
        log.byCause().stream()
                .limit(CAUSES)
                .forEach(group -> causes.row(
                        LogWords.name(group),
                        group.cause(),
                        count(group.count()),
                        LogWords.duration(group.totalMillis()),
                        LogWords.duration(group.maxMillis())));
        text.heading("Causes").table(causes);
        advise(text);
    }

    private Table figures() {
        Table table = new Table("", "");
        if (log.throughput() != null) {
            table.row("Throughput", LogWords.throughput(log.throughput()));
        }
        table.row(
                "Collections",
                count(log.youngCollections()) + " young, " + count(log.fullCollections()) + " full, "
                        + count(log.concurrentCycles(), "concurrent cycle"));
        Pauses pauses = log.pauses();
        if (pauses != null) {
            table.row("Pauses", count(pauses.count()) + ": " + Words.pauses(pauses));
        }
        flow(table, "Allocated", log.allocatedBytes(), log.allocatedBytesPerSecond());
        flow(table, "Promoted", log.promotedBytes(), log.promotedBytesPerSecond());
        if (log.directToOldBytes() != null && log.directToOldBytes() > 0) {
            table.row("Otherwise into old", "at least " + bytes(log.directToOldBytes()));
        }
        return table;
    }

    private static void flow(Table table, String name, @Nullable Long total, @Nullable Long perSecond) {
        if (total != null) {
            table.row(name, bytes(total) + (perSecond == null ? "" : ", " + bytes(perSecond) + "/s"));
        }
    }

    private void advise(Text text) {
        if (words.gap() != null) {
            text.paragraph(words.gap() + ":").line("  " + words.fullerLogging());
        }
        if (!log.longest().isEmpty()) {
            text.next(
                    "To see the longest pause",
                    "explain",
                    files,
                    "--gc",
                    Long.toString(log.longest().get(0).number()));
        }
        text.paragraph(LogWords.ONLY_A_RECORDING + ":").line("  " + LogWords.RECORD);
    }
}
