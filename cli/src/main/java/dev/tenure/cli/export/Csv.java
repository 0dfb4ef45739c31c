package dev.tenure.cli.export;

import static dev.tenure.analysis.Units.known;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Lifetime;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.SiteSums;
import dev.tenure.cli.history.Histories;
import dev.tenure.cli.text.Text;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.PromotionRule;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table with a row for each site, or for each event of a history. What is unknown is empty. */
final class Csv<T> {
    private record Column<T>(String name, Function<T, @Nullable Object> value) {}

    private final List<Column<T>> columns = new ArrayList<>();
    private final Writer text;
    private final CsvWriter csv;

    private Csv(OutputStream out) {
        text = new OutputStreamWriter(out, UTF_8);
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(text);
    }

    static void writeSites(SiteSums sums, OutputStream out) throws IOException {
        boolean followed = sums.followed();
        Csv<Site> csv = new Csv<Site>(out)
                .column("site", site -> site.key().frame())
                .column("caller", site -> site.key().caller())
                .column("type", site -> site.key().type())
                .column("samples", site -> site.tally().samples())
                .column("allocatedBytes", site -> site.tally().allocated().bytes())
                .column(
                        "eliminatedBytes",
                        site -> sums.seesEliminated()
                                ? site.tally().eliminated().bytes()
                                : null)
                .column(
                        "promotedBytes",
                        site -> followed ? site.tally().promoted().bytes() : null)
                .column(
                        "directToOldBytes",
                        site -> followed ? site.tally().directToOld().bytes() : null)
                .column(
                        "liveBytes",
                        site -> sums.hasLifetimes() ? site.tally().live().bytes() : null);
        for (PromotionRule rule : PromotionRule.values()) {
            csv.column(
                    rule.toString(),
                    site -> followed
                            ? site.tally()
                                    .byRule()
                                    .getOrDefault(rule, Estimate.ZERO)
                                    .bytes()
                            : null);
        }
        csv.column("medianLifeMillis", site -> ifKnown(site.median(), Lifetime::millis))
                .column("medianLifeBound", site -> ifKnown(site.median(), Lifetime::bound))
                .column(
                        "stack",
                        site -> site.stack().stream().map(Frame::toString).collect(Collectors.joining(";")))
                .write(() -> sums.sites().ranked().forEach(csv::row));
    }

    static void writeEvents(List<Path> log, OutputStream out) throws IOException {
        Csv<GcEvent> csv = new Csv<GcEvent>(out)
                .column("gc", event -> known(event.number()))
                .column("atMillis", event -> Double.isNaN(event.atMillis()) ? null : event.atMillis())
                .column("kind", GcEvent::kind)
                .column("name", GcEvent::name)
                .column("cause", GcEvent::cause)
                .column("failure", GcEvent::failure)
                .column("millis", GcEvent::millis)
                .column("pauseMillis", GcEvent::pauseMillis)
                .column("allocatedBytes", event -> known(event.allocatedBytes()))
                .column("promotedBytes", event -> known(event.promotedBytes()))
                .column("rule", GcEvent::rule)
                .column("threshold", event -> known(event.tenuring().threshold()));
        csv.space("heap", event -> event.spaces().heap())
                .space("young", event -> event.spaces().young())
                .space("old", event -> event.spaces().old())
                .space("humongous", event -> event.spaces().humongous())
                .space("metaspace", event -> event.spaces().metaspace())
                .write(() -> Histories.read(log, csv::row));
    }

    private Csv<T> column(String name, Function<T, @Nullable Object> value) {
        columns.add(new Column<>(name, value));
        return this;
    }

    private Csv<T> space(String name, Function<T, @Nullable Change> space) {
        return column(name + "BeforeBytes", item -> ifKnown(space.apply(item), Change::before))
                .column(name + "AfterBytes", item -> ifKnown(space.apply(item), Change::after));
    }

    private void write(Runnable rows) throws IOException {
        try {
            csv.writeRecord(columns.stream().map(Column::name).toList());
            rows.run();
            text.flush();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private void row(T item) {
        String[] cells = new String[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(columns.get(i).value().apply(item));
        }
        csv.writeRecord(cells);
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Double millis) {
            return BigDecimal.valueOf(Math.round(millis * 1_000), 3).toPlainString();
        }
        String text =
                value == null ? "" : value instanceof Number ? value.toString() : Text.printable(value.toString());
        // A spreadsheet would run such a name as a formula.
        return !text.isEmpty() && "=+-@".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    private static <V> @Nullable Object ifKnown(@Nullable V whole, Function<V, Object> part) {
        return whole == null ? null : part.apply(whole);
    }
}
