package dev.tenure.cli.history;

import static dev.tenure.analysis.Units.bytes;

import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.LongPause;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Output;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.simulator.PromotionRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** {@code explain --gc N}, for a GC log or a JFR file. A number has several events if it is a cycle's, or if the JVM restarted. */
final class OneCollection {
    record Document(@Nullable String collector, List<Event> events) {}

    record Event(
            long number,
            GcEvent.Kind kind,
            String name,
            String cause,
            GcEvent.Failure failure,
            @Nullable Double atMillis,
            double millis,
            GcEvent.Spaces spaces,
            @Nullable Integer threshold,
            long[] bytesByAge,
            @Nullable Long allocatedBytes,
            @Nullable Long promotedBytes,
            @Nullable PromotionRule rule) {

        static Event of(GcEvent event) {
            int threshold = event.tenuring().threshold();
            return new Event(
                    event.number(),
                    event.kind(),
                    event.name(),
                    event.cause(),
                    event.failure(),
                    Double.isNaN(event.atMillis()) ? null : event.atMillis(),
                    event.millis(),
                    event.spaces(),
                    threshold < 0 ? null : threshold,
                    event.tenuring().bytesByAge(),
                    event.allocatedBytes() < 0 ? null : event.allocatedBytes(),
                    event.promotedBytes() < 0 ? null : event.promotedBytes(),
                    event.rule());
        }
    }

    private OneCollection() {}

    static void print(List<Path> files, long number, Output output) {
        List<GcEvent> found = new ArrayList<>();
        LongSummaryStatistics numbers = new LongSummaryStatistics();
        GcSummary log = Histories.read(files, event -> {
            if (event.number() >= 0) {
                numbers.accept(event.number());
                if (event.number() == number) {
                    found.add(event);
                }
            }
        });
        if (found.isEmpty()) {
            throw new CommandFailure(
                    numbers.getCount() == 0
                            ? "the " + log.source() + " holds no collection. Leave out --gc."
                            : "the " + log.source() + " has no pause numbered " + number + ". Its numbers run from "
                                    + numbers.getMin() + " to " + numbers.getMax()
                                    + "; 'tenure export --format csv' lists them.");
        }
        output.print(
                () -> new Document(
                        log.jvm().collectorNames(),
                        found.stream().map(Event::of).toList()),
                text -> {
                    found.forEach(event -> write(text, event, log.source()));
                    text.paragraph(new HistoryWords(log).onlyARecording() + ":").line("  " + HistoryWords.RECORD);
                });
    }

    private static void write(Text text, GcEvent event, Source source) {
        text.heading(HistoryWords.title(event));
        List<String> reasons =
                event.kind().isPause() ? LongPause.of(event, source).reasons() : List.of();
        if (!reasons.isEmpty()) {
            text.paragraph(String.join(" ", reasons));
        }
        if (event.promotedBytes() >= 0) {
            text.paragraph("It promoted " + bytes(event.promotedBytes()) + "." + why(event));
        } else if (event.rule() != null) {
            text.paragraph(event.rule().sentence());
        }
        GcEvent.Spaces spaces = event.spaces();
        if (spaces.heap() != null) {
            Table table = new Table("Measured", ">Before", ">After", ">Capacity");
            row(table, "young", spaces.young());
            row(table, "  survivor", spaces.survivor());
            row(table, "old", spaces.old());
            row(table, "humongous", spaces.humongous());
            row(table, "heap", spaces.heap());
            row(table, "metaspace", spaces.metaspace());
            text.gap().table(table);
        }
        String ages =
                HistoryWords.ages(event.tenuring().threshold(), event.tenuring().bytesByAge());
        if (!ages.isEmpty()) {
            text.paragraph(ages);
        }
    }

    private static String why(GcEvent event) {
        if (event.rule() == null) {
            return event.promotedBytes() == 0 ? "" : " The sizes do not show by which rule.";
        }
        return " The sizes point to " + event.rule() + ". " + event.rule().sentence();
    }

    private static void row(Table table, String name, @Nullable Change space) {
        if (space != null) {
            table.row(
                    name,
                    bytes(space.before()),
                    bytes(space.after()),
                    space.capacity() < 0 ? "" : bytes(space.capacity()));
        }
    }
}
