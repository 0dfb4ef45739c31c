package dev.tenure.cli.history;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;

import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.jfr.PromotedTypes;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.Output;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code explain}, for a GC log or a JFR file. */
public final class HistoryExplanation {
    private static final int CAUSES = 10;

    private final List<Path> files;
    private final GcSummary log;
    private final List<PromotedTypes.Type> types;
    private final HistoryWords words;

    private HistoryExplanation(List<Path> files, Jfr read, int top) {
        this.files = files;
        log = read.summary();
        long least = Objects.requireNonNullElse(log.promotedBytes(), 0L) / 100;
        // A type with under a hundredth rests on a sample or two.
        types = read.promotedTypes().stream()
                .filter(type -> type.promotedBytes() >= least)
                .limit(Math.max(1, top))
                .toList();
        words = new HistoryWords(log);
    }

    /** Explains the whole history, or one collection of it. */
    public static void print(List<Path> files, @Nullable Integer collection, int top, Output output) {
        if (collection != null) {
            OneCollection.print(files, collection, output);
            return;
        }
        Jfr read = Histories.read(files, Set.of(Jfr.Extra.PROMOTED_TYPES), event -> {});
        output.print(() -> HistoryDocument.of(read), new HistoryExplanation(files, read, top)::write);
    }

    private void write(Text text) {
        text.paragraph(String.join(" ", words.verdict()));
        if (log.timeline().isEmpty()) {
            return;
        }
        ProblemsText.writeOthers(log.diagnosis(), text);
        text.heading("Measured" + (words.facts().isEmpty() ? "" : " (" + String.join(", ", words.facts()) + ")"))
                .table(figures());
        PausesText.write(log, text);
        if (!log.byRule().isEmpty()) {
            Table rules = new Table("Rule", ">Collections", ">Promoted");
            log.byRule()
                    .forEach(share -> rules.row(
                            HistoryWords.rule(share.rule()), count(share.collections()), bytes(share.promotedBytes())));
            text.heading("Promotion, by rule (inferred; where both applied, the overflow may have had more)")
                    .table(rules);
        }
        if (!types.isEmpty()) {
            Table table = new Table(">Promoted", ">Samples", ">Mostly at age", "Type");
            types.forEach(
                    type -> table.row(bytes(type.promotedBytes()), count(type.samples()), type.age(), type.type()));
            text.heading("Promotion, by type (estimated)").table(table);
        }
        Table causes = new Table("Event", "Cause", ">Count", ">Total", ">Longest");
        log.byCause().stream()
                .limit(CAUSES)
                .forEach(group -> causes.row(
                        HistoryWords.name(group),
                        group.cause(),
                        count(group.count()),
                        HistoryWords.duration(group.totalMillis()),
                        HistoryWords.duration(group.maxMillis())));
        text.heading("Causes").table(causes);
        advise(text);
    }

    private Table figures() {
        Table table = new Table("", "");
        if (log.throughput() != null) {
            table.row("Throughput", HistoryWords.throughput(log.throughput()));
        }
        table.row(
                "Collections",
                count(log.youngCollections()) + " young, " + count(log.fullCollections()) + " full, "
                        + count(log.concurrentCycles(), "concurrent cycle"));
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
                    Long.toString(log.longest().get(0).event().number()));
        }
        if (log.source() == Source.JFR) {
            text.next("To see who allocates", "sites", files);
        }
        text.paragraph(words.onlyARecording() + ":").line("  " + HistoryWords.RECORD);
    }
}
