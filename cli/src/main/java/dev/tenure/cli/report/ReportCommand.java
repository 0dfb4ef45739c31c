package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.OutputFile;
import dev.tenure.cli.Progress;
import dev.tenure.cli.history.Histories;
import dev.tenure.cli.text.Text;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Writes one HTML file that works offline: the verdict, timeline, flame graph, sites and what-ifs.",
        footer = "%nExamples:%n  tenure report app.tenure -o app.html%n  tenure report gc.log* -o gc.html")
final class ReportCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = Inputs.DESCRIPTION)
    private List<Path> files = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Where to write it; - for stdout. Default: the input's name with .html, in this directory, numbered if that exists.")
    private @Nullable Path output;

    @Override
    public void run() {
        Source source = Inputs.sourceOf(files);
        String name = String.valueOf(files.get(0).getFileName());
        Path target = output == null ? pageFor(name) : output;
        OutputFile out = new OutputFile(target, files);
        String title = files.size() == 1 ? name : name + " and " + (files.size() - 1) + " more";
        Page page = source == Source.RECORDING
                ? recorded(title)
                : new HistoryReport(Histories.read(files, EnumSet.allOf(Jfr.Extra.class), event -> {})).page(title);
        out.write(stream -> Html.write(page, stream));
        if (!out.isStdout()) {
            new Text()
                    .paragraph(page.headline())
                    .paragraph("Open the report in a browser:")
                    .line("  " + target)
                    .print();
        }
    }

    /** Not {@code gc.log.0.html}, which the next {@code gc.log*} would take for a part of the log. */
    private static Path pageFor(String input) {
        String stem = input.replaceFirst("(\\.tenure|\\.jfr|\\.log(\\.\\d+(\\.current)?)?)?(\\.gz)?$", "");
        Path page = Path.of(stem + ".html");
        // A file that the user did not name is never replaced.
        for (int number = 2; Files.exists(page, LinkOption.NOFOLLOW_LINKS); number++) {
            page = Path.of(stem + "-" + number + ".html");
        }
        return page;
    }

    private Page recorded(String title) {
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            RecordedRun run = RecordedRun.read(files);
            progress.update("Replaying it under other flags");
            List<String> names = files.stream()
                    .map(file -> String.valueOf(file.getFileName()))
                    .toList();
            return new RunReport(Explanation.of(run)).page(title, names);
        }
    }
}
