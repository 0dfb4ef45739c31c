package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.tenure.harness.Fork;
import dev.tenure.programs.share.OddNames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportIT {
    private final Sample sample = Sample.under("Serial");

    @TempDir
    Path directory;

    @Test
    void collapsedStacksAddUpToWhatWasAllocatedAndPromoted() {
        String allocated = export(sample.recording(), "--format", "collapsed");
        String promoted = export(sample.recording(), "--format", "collapsed", "--by", "promoted");

        assertThat(allocated.lines()).allMatch(line -> line.matches(".+;[^;]+ \\d+"));
        assertThat(sum(allocated, ".*OddNames.main:\\d+;=<!--.*\\.get:\\d+;byte\\[] \\d+"))
                .isCloseTo(OddNames.KEPT_BYTES, withinPercentage(20));
        long bySites = Sample.explain(sample.recording())
                .get("sites")
                .valueStream()
                .mapToLong(site -> site.get("promotedBytes").asLong())
                .sum();
        assertThat(sum(promoted, ".*")).isPositive().isCloseTo(bySites, withinPercentage(0.01));
    }

    @Test
    void pprofReadsEveryMeasure() {
        Path go = Tools.require("go");
        export(sample.recording(), "--format", "pprof", "--by", "promoted", "-o", "odd.pb.gz");

        String raw = Fork.run(directory, go, "tool", "pprof", "-raw", "odd.pb.gz")
                .succeeded()
                .out();
        assertThat(raw).contains("allocated/bytes promoted/bytes[dflt] live/bytes\n", "type:[byte[]]");
        String top = Fork.run(directory, go, "tool", "pprof", "-top", "-unit=B", "-sample_index=allocated", "odd.pb.gz")
                .succeeded()
                .out();
        assertThat(top).contains(sum(export(sample.recording()), ".*") + "B total", "onerror=alert");
    }

    @Test
    void csvKeepsANameAsTextAndAddsUpJvms() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(directory.resolve("g1.gz")))) {
            Files.copy(Sample.under("G1").recording(), out);
        }
        NamedCsvRecord first = rows(export(sample.recording(), "g1.gz", "--format", "csv", "--by", "promoted"))
                .get(0);

        assertThat(first.getField("site")).startsWith("'" + OddNames.NAME + ".get:");
        assertThat(Long.parseLong(first.getField("allocatedBytes")))
                .isCloseTo(2 * OddNames.KEPT_BYTES, withinPercentage(20));
    }

    @Test
    void aLogGivesARowForEachPause() throws IOException {
        long pauses = Files.readAllLines(sample.log()).stream()
                .filter(line -> line.matches(".*Pause .*ms"))
                .count();

        assertThat(rows(export(sample.log(), "--format", "csv"))).hasSize((int) pauses);
        assertThat(Fork.tenure(directory, "export", sample.log(), "--format", "pprof")
                        .failure(1))
                .contains("is a GC log");
    }

    @Test
    void losesNoFile() throws IOException {
        Path copy = Files.copy(sample.recording(), directory.resolve("a.tenure"));
        Files.createSymbolicLink(directory.resolve("link"), copy);
        Files.writeString(directory.resolve("old.csv"), "kept");
        Files.writeString(directory.resolve("notes.txt"), "Buy milk");

        assertThat(Fork.tenure(directory, "export", "a.tenure", "-o", "link").failure(1))
                .contains("is an input");
        assertThat(Fork.tenure(directory, "report", sample.log(), "-o", "a.tenure")
                        .failure(1))
                .contains("would be lost");
        assertThat(Fork.tenure(directory, "export", "notes.txt", "-o", "old.csv")
                        .failure(1))
                .contains("neither");
        assertThat(copy).hasSameBinaryContentAs(sample.recording());
        assertThat(directory.resolve("old.csv")).hasContent("kept");
        assertThat(directory).isDirectoryNotContaining("glob:**.part");
    }

    @Test
    void theReportOfARotatedLogIsNotNamedLikeAPartOfItAndCanBeWrittenAgain() throws IOException {
        Files.copy(sample.log(), directory.resolve("gc.log.0.current"));

        Fork.tenure(directory, "report", "gc.log.0.current").succeeded();
        Fork.tenure(directory, "report", "gc.log.0.current").succeeded();

        assertThat(directory.resolve("gc.html")).isNotEmptyFile();
    }

    private String export(Object... arguments) {
        return Fork.tenure(directory, "export", List.of(arguments)).succeeded().out();
    }

    private static List<NamedCsvRecord> rows(String csv) {
        return CsvReader.builder().ignoreDifferentFieldCount(false).ofNamedCsvRecord(csv).stream()
                .toList();
    }

    private static long sum(String collapsed, String pattern) {
        return collapsed
                .lines()
                .filter(line -> line.matches(pattern))
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
