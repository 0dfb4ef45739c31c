package dev.tenure.cli.diff;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.diff.Change;
import dev.tenure.analysis.diff.Diff;
import dev.tenure.analysis.diff.Side;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.site.Measure;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.understand.Notes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        description = "Compares two recordings by site, and marks the changes that are beyond sampling noise.",
        footer = "%nExample:%n  tenure diff main.tenure branch.tenure --fail-over 10%%")
final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "BEFORE", description = "A recording.")
    private Path before = Path.of("");

    @Parameters(index = "1", paramLabel = "AFTER", description = "A recording of the same work.")
    private Path after = Path.of("");

    @Option(
            names = "--fail-over",
            paramLabel = "PERCENT",
            converter = Percentage.class,
            description = "Exit with code 3 if a total grew by more than this, and beyond the noise.")
    private @Nullable Double limit;

    @Option(names = "--by", paramLabel = "MEASURE", description = "Only allocated, promoted or live.")
    private @Nullable Measure by;

    @Option(names = "--top", paramLabel = "N", description = "How many sites to show. Default: 10. JSON has them all.")
    private int top = 10;

    @Mixin
    private Output output = new Output();

    static final class Percentage implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (!text.matches("\\d{1,6}(\\.\\d+)?%?")) {
                throw new TypeConversionException("'" + text + "' is not a percentage such as 10%");
            }
            return Double.parseDouble(text.replace("%", "")) / 100;
        }
    }

    private record Figure(long beforeBytes, long afterBytes, long noiseBytes, boolean significant) {}

    private record Document(
            List<Measure> overLimit, double scale, Map<String, Object> totals, List<Map<String, Object>> sites) {}

    @Override
    public Integer call() {
        List<String> notes = new ArrayList<>();
        Diff diff = Diff.of(read(before, notes), read(after, notes));
        if (by != null && !diff.totals().containsKey(by)) {
            throw new CommandFailure(
                    "These recordings cannot be compared by " + by + " bytes. Use --by allocated; promoted and"
                            + " live need collections in both, under G1, Parallel or Serial.");
        }
        List<Measure> measures = by == null ? List.copyOf(diff.totals().keySet()) : List.of(by);
        List<Measure> over = diff.totals().entrySet().stream()
                .filter(total -> limit != null
                        && measures.contains(total.getKey())
                        && total.getValue().exceeds(limit))
                .map(Map.Entry::getKey)
                .toList();
        output.print(
                () -> new Document(
                        over,
                        diff.scale(),
                        figures(diff.totals()),
                        diff.sites().stream().map(DiffCommand::json).toList()),
                text -> new DiffText(text, diff, measures).write(over, Math.max(1, top), notes, after.toString()));
        return over.isEmpty() ? 0 : 3;
    }

    private static Side read(Path file, List<String> notes) {
        Inputs.requireRecordings(List.of(file), "sites");
        try (Progress progress = new Progress("Reading " + file)) {
            RecordedRun run = RecordedRun.read(file);
            progress.update("Summing " + file);
            Notes.of(run, Coverage.of(run)).forEach(note -> notes.add(file + ": " + note));
            return new Side(run);
        }
    }

    private static Map<String, Object> json(Diff.SiteChange site) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("site", site.key().frame().toString());
        keys.put("caller", site.key().caller().toString());
        keys.put("type", site.key().type());
        keys.put("significant", site.largest() > 0);
        keys.putAll(figures(site.changes()));
        return keys;
    }

    private static Map<String, Object> figures(Map<Measure, Change> changes) {
        Map<String, Object> keys = new LinkedHashMap<>();
        changes.forEach((measure, change) -> keys.put(
                measure.toString(),
                new Figure(change.before(), change.after(), change.noise(), change.isSignificant())));
        return keys;
    }
}
