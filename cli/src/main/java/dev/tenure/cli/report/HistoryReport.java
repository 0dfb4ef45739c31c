package dev.tenure.cli.report;

import static dev.tenure.analysis.Units.bytes;
import static dev.tenure.analysis.Units.count;
import static dev.tenure.analysis.Units.millis;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Thinned;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.SampleFilter;
import dev.tenure.analysis.site.Sites;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.history.HistoryWords;
import dev.tenure.cli.leaks.Judged;
import dev.tenure.cli.report.Grid.Cell;
import dev.tenure.cli.report.Page.Advice;
import dev.tenure.cli.report.Page.Section;
import dev.tenure.cli.report.Page.Tile;
import dev.tenure.cli.report.Replay.Move;
import dev.tenure.cli.report.Replay.Space;
import dev.tenure.cli.report.Replay.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The page for a GC log or a JFR file. */
final class HistoryReport {
    private static final int MOST_TYPES = 20;

    private final Jfr read;
    private final GcSummary log;

    HistoryReport(Jfr read) {
        this.read = read;
        log = read.summary();
    }

    Page page(String title) {
        HistoryWords words = new HistoryWords(log);
        List<String> verdict = words.verdict();
        List<Advice> advice = new ArrayList<>();
        advice.add(new Advice("To find the cause", words.onlyARecording() + ".", HistoryWords.RECORD));
        if (words.gap() != null) {
            advice.add(new Advice("For a fuller log", words.gap() + ".", words.fullerLogging()));
        }
        List<Section> sections = new ArrayList<>();
        if (!log.timeline().isEmpty()) {
            sections.add(timeline());
            if (log.allocatedBytes() != null && log.promotedBytes() != null) {
                sections.add(flow(log.allocatedBytes(), log.promotedBytes()));
            }
            sections.addAll(Section.problems(log.diagnosis()));
            sections.add(HistorySections.causes(log));
        }
        List<GcEvent> sized = log.timeline().stream()
                .filter(event -> event.kind().isCollection()
                        && event.spaces().young() != null
                        && event.spaces().old() != null)
                .toList();
        if (!sized.isEmpty()) {
            List<Step> steps = Thinned.of(sized, Replay.MOST_STEPS, GcEvent.NOTABILITY).stream()
                    .map(HistoryReport::step)
                    .toList();
            sections.add(new Replay(sized.get(0).spaces().regionBytes(), steps)
                    .section(
                            log.youngCollections() + log.fullCollections(),
                            "The sizes are measured, and the rules inferred from them."));
        }
        if (!read.promotedTypes().isEmpty()) {
            sections.add(promotedTypes());
        }
        read.allocations().map(RecordedRun::of).ifPresent(run -> {
            sections.add(SampleSections.flame(run));
            sections.add(SampleSections.sites(run, Sites.of(run, Measure.ALLOCATED, SampleFilter.ALL)));
        });
        if (!log.floors().isEmpty()) {
            sections.add(new LeaksSection(Judged.of(title, read)).section());
        }
        return new Page(
                title,
                words.facts(),
                verdict.get(0),
                verdict.subList(1, verdict.size()),
                advice,
                tiles(),
                List.of(),
                sections);
    }

    private List<Tile> tiles() {
        List<Tile> tiles = new ArrayList<>();
        if (log.throughput() != null) {
            tiles.add(new Tile("Throughput", HistoryWords.throughput(log.throughput()), "measured"));
        }
        if (log.pauses() != null) {
            tiles.add(new Tile(
                    "99% of pauses",
                    millis(log.pauses().p99()),
                    "or less; median " + millis(log.pauses().p50())));
        }
        if (log.jvm().collector().isConcurrent()) {
            tiles.add(new Tile("Concurrent cycles", count(log.concurrentCycles()), "measured"));
        } else {
            tiles.add(new Tile("Young collections", count(log.youngCollections()), "measured"));
        }
        tiles.add(new Tile("Full collections", count(log.fullCollections()), "measured"));
        addFlow(tiles, "Allocated", log.allocatedBytes(), log.allocatedBytesPerSecond());
        addFlow(tiles, "Promoted", log.promotedBytes(), log.promotedBytesPerSecond());
        return tiles;
    }

    private static void addFlow(List<Tile> tiles, String name, @Nullable Long total, @Nullable Long perSecond) {
        if (total != null) {
            tiles.add(new Tile(
                    name, bytes(total), "measured" + (perSecond == null ? "" : "; " + bytes(perSecond) + "/s")));
        }
    }

    private Section timeline() {
        Timeline lines = new Timeline();
        boolean timed = log.timeline().stream().noneMatch(event -> Double.isNaN(event.atMillis()));
        int index = 0;
        for (GcEvent event : log.timeline()) {
            double end = timed ? event.atMillis() : ++index;
            double start = Math.max(0, timed ? end - event.millis() : end - 0.1);
            GcEvent.Spaces spaces = event.spaces();
            if (spaces.young() != null && spaces.old() != null) {
                add(lines.space("Eden", "eden"), start, end, eden(spaces));
                add(lines.space("Survivors", "survivor"), start, end, survivor(spaces));
                add(lines.space("Old", "old"), start, end, space(spaces.old()));
            } else if (spaces.heap() != null && log.promotedBytes() == null) {
                add(lines.space("Heap", "old"), start, end, space(spaces.heap()));
            }
            if (spaces.humongous() != null) {
                add(lines.space("Humongous", "humongous"), start, end, space(spaces.humongous()));
            }
            if (spaces.metaspace() != null) {
                lines.metaspace().add(end, spaces.metaspace().after());
            }
            if (event.kind().isPause()) {
                lines.pause(end, event.millis(), event.kind() == Kind.FULL);
            }
        }
        String about =
                "Measured before and after each collection. Of a long history, the longest pause in each stretch is drawn.";
        return Section.drawn("timeline", "Timeline", "Timeline", about, lines.view(timed));
    }

    private static void add(Timeline.Line line, double start, double end, Space space) {
        line.add(start, space.before()).add(end, space.after());
    }

    private Section flow(long allocated, long promoted) {
        long direct = Objects.requireNonNullElse(log.directToOldBytes(), 0L);
        FlowGrid grid = new FlowGrid(allocated)
                .whole("Allocated", allocated, "eden")
                .whole("Died young", Math.max(0, allocated - promoted - direct), "dead")
                .whole("Promoted", promoted, "old");
        log.byRule().forEach(share -> grid.rule(share.rule(), share.promotedBytes()));
        grid.whole("Otherwise into old, at least", direct, "humongous");
        return grid.section("Measured. The rules are inferred from the sizes and the ages.");
    }

    private Section promotedTypes() {
        Grid types = Grid.sortable("", "Type", ">Promoted", ">Mostly at age");
        read.promotedTypes().stream()
                .limit(MOST_TYPES)
                .forEach(type ->
                        types.row(Cell.code(type.type()), Cell.bytes(type.promotedBytes()), Cell.count(type.age())));
        return Section.tabled(
                "types", "Types", "Promotion by type", "Estimated from JFR's promotion events.", List.of(types));
    }

    private static Step step(GcEvent event) {
        GcEvent.Spaces spaces = event.spaces();
        Space old = space(Objects.requireNonNull(spaces.old()));
        return Step.of(
                HistoryWords.title(event),
                HistoryWords.ages(event.tenuring().threshold(), event.tenuring().bytesByAge()),
                spaces.heap() == null ? 0 : spaces.heap().capacity(),
                eden(spaces),
                survivor(spaces),
                old,
                spaces.humongous() == null ? null : space(spaces.humongous()),
                List.of(Move.promotion(event.rule(), Math.max(0, -old.freed()), List.of())));
    }

    private static Space eden(GcEvent.Spaces spaces) {
        return space(Objects.requireNonNull(spaces.young()).minus(Objects.requireNonNull(spaces.survivor())));
    }

    private static Space survivor(GcEvent.Spaces spaces) {
        return space(Objects.requireNonNull(spaces.survivor()));
    }

    private static Space space(Change change) {
        return new Space(change.before(), change.after(), change.capacity());
    }
}
