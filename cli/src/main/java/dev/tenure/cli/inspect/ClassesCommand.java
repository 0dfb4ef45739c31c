package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.classes.ClassReport;
import dev.tenure.inspector.classes.Histogram;
import dev.tenure.inspector.classes.Loaders;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "Shows a live JVM's heap by class, and its metaspace by class loader.",
            "It pauses the JVM while that walks its heap, which takes seconds on a large one."
        },
        footer = "%nExamples:%n  tenure classes 4711%n  tenure classes 4711 --growth 30s --live")
final class ClassesCommand implements Runnable {
    @Mixin
    private final Target target = new Target();

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--live", description = "Count only reachable objects. Forces a full collection at each look.")
    private boolean live;

    @Option(
            names = {"--growth", "--interval"},
            paramLabel = "TIME",
            converter = Interval.class,
            description = "Look twice, this far apart, and sort by growth.")
    private @Nullable Duration interval;

    @Option(names = "--loaders", description = "Show only the class loaders, which needs no walk of the heap.")
    private boolean loadersOnly;

    @Option(names = "--top", paramLabel = "N", converter = Positive.class, description = "Rows of text (default: 20).")
    private int rows = 20;

    @Mixin
    private final Output output = new Output();

    @Override
    public void run() {
        if (spec != null && loadersOnly && (live || interval != null)) {
            throw new ParameterException(spec.commandLine(), "--loaders goes with neither --live nor --growth");
        }
        Connection connection = target.connect();
        ClassReport report;
        try (Progress progress = new Progress(interval == null ? "Walking the heap" : "Waiting for the second look")) {
            report = loadersOnly ? ClassReport.loadersOnly(connection) : ClassReport.take(connection, live, interval);
        }
        output.print(() -> report, text -> {
            if (!loadersOnly) {
                histogram(report, text);
            }
            loaders(report, text);
            if (!loadersOnly && interval == null) {
                text.next("See what grows", "classes", "" + report.pid(), "--growth", "30s");
            }
        });
    }

    private void histogram(ClassReport report, Text text) {
        Histogram.Row first = report.classes().get(0);
        String answer = report.intervalMillis() == null
                ? first.name() + " takes the most, " + Cells.share(first.bytes(), report.bytes()) + "."
                : "In " + Units.millis(report.intervalMillis().doubleValue()) + ", "
                        + (first.byteGrowth() == null || first.byteGrowth() <= 0
                                ? "no class grew."
                                : first.name() + " grew most, by " + Units.bytes(first.byteGrowth()) + ".");
        text.paragraph("The heap holds " + Units.count(report.instances(), report.live() ? "live object" : "object")
                + " in " + Units.bytes(report.bytes()) + (report.live() ? ". " : ", garbage included. ") + answer);
        boolean grown = report.intervalMillis() != null;
        Table table = grown
                ? new Table("Class", ">Instances", ">Bytes", ">More instances", ">More bytes")
                : new Table("Class", ">Instances", ">Bytes", ">Share");
        report.classes().stream()
                .limit(rows)
                .forEach(row -> table.row(
                        row.name(),
                        Units.count(row.instances()),
                        Units.bytes(row.bytes()),
                        grown ? Cells.count(row.instanceGrowth()) : Cells.share(row.bytes(), report.bytes()),
                        Cells.bytes(row.byteGrowth())));
        text.gap().table(table);
    }

    private void loaders(ClassReport report, Text text) {
        Table table = new Table("Class loader", ">Loaders", ">Classes", ">Metaspace used", ">In chunks");
        for (Loaders type : report.loaders().stream().limit(rows).toList()) {
            table.row(
                    type.type(),
                    Units.count(type.loaders()),
                    Units.count(type.classes()),
                    Units.bytes(type.usedBytes()),
                    Units.bytes(type.chunkBytes()));
        }
        text.gap().table(table);
    }
}
