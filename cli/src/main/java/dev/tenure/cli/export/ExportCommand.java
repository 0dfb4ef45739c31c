package dev.tenure.cli.export;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.profile.StackProfile;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.SampleFilter;
import dev.tenure.analysis.site.SiteSums;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.OutputFile;
import dev.tenure.cli.Progress;
import dev.tenure.cli.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes recordings and JFR files as collapsed stacks, pprof or CSV; or a GC log as CSV.",
        footer = "%nExamples:%n  tenure export app.tenure --format collapsed --by promoted > promoted.txt"
                + "%n  tenure export app.tenure --format pprof -o app.pb.gz%n  tenure export gc.log --format csv")
final class ExportCommand implements Runnable {
    enum Format {
        COLLAPSED,
        PPROF,
        CSV;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Recordings, which are added up; or a GC log or a JFR file.")
    private List<Path> files = List.of();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "collapsed, pprof or csv. Default: what the name after -o ends in, or else collapsed; csv for a log.")
    private @Nullable Format format;

    @Option(
            names = "--by",
            paramLabel = "MEASURE",
            description =
                    "allocated (the default), promoted, live or eliminated: the value of collapsed stacks, pprof's"
                            + " default sample type and the order of CSV. Without it, the CSV of a JFR file lists collections and not sites.")
    private @Nullable Measure given;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write it. Default: stdout.")
    private @Nullable Path output;

    @Override
    public void run() {
        Source source = Inputs.sourceOf(files);
        boolean log = source == Source.LOG;
        OutputFile out = new OutputFile(output, files);
        Format chosen = format != null ? format : log ? Format.CSV : byExtension(String.valueOf(output));
        if (log || (source == Source.JFR && chosen == Format.CSV && given == null)) {
            if (chosen != Format.CSV) {
                Inputs.refuseLog(files, "stacks", "Use --format csv, or export a recording.");
            }
            out.write(stream -> Csv.writeEvents(files, stream));
            return;
        }
        if (chosen == Format.PPROF && out.isStdout() && Text.onTerminal()) {
            throw new CommandFailure("pprof is binary, and stdout is a terminal. Add -o profile.pb.gz.");
        }
        OutputFile.Content content;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            content = read(chosen, Inputs.samples(files).map(this::requireMeasure));
        }
        out.write(content);
    }

    private Measure by() {
        return given == null ? Measure.ALLOCATED : given;
    }

    private static Format byExtension(String name) {
        return name.endsWith(".csv")
                ? Format.CSV
                : name.matches(".*\\.(pprof|pb|pb\\.gz)") ? Format.PPROF : Format.COLLAPSED;
    }

    private OutputFile.Content read(Format chosen, Stream<RecordedRun> runs) {
        if (chosen == Format.CSV) {
            SiteSums sites = SiteSums.of(runs, by(), SampleFilter.ALL);
            return stream -> Csv.writeSites(sites, stream);
        }
        StackProfile profile = StackProfile.of(runs);
        return chosen == Format.PPROF
                ? stream -> new Pprof().write(profile, by(), stream)
                : stream -> Collapsed.write(profile, by(), stream);
    }

    /** An empty export would say that nothing was promoted, where that is not known. */
    private RecordedRun requireMeasure(RecordedRun run) {
        Inputs.requireProbesFor(by(), run);
        if ((by() == Measure.PROMOTED || by() == Measure.LIVE) && !run.hasLifetimes()) {
            String cause = run.recording().start().followsSamples()
                    ? "no collection ran"
                    : run.recording().whyUnfollowed();
            throw new CommandFailure(run.recording().name() + " cannot tell which bytes were " + by() + ": " + cause
                    + ". Use --by allocated.");
        }
        return run;
    }
}
