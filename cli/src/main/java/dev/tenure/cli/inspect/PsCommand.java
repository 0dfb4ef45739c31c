package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.Output;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.status.Listing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Lists the JVMs on this machine, those in containers too. It attaches to none.",
        footer = "%nExample:%n  tenure ps")
final class PsCommand implements Runnable {
    @Option(names = "--args", description = "Show each program's arguments, which may hold secrets.")
    private boolean arguments;

    @Mixin
    private final Output output = new Output();

    @Override
    public void run() {
        Listing listing = Listing.take(arguments);
        output.print(() -> listing, text -> write(listing, text));
    }

    private void write(Listing listing, Text text) {
        if (listing.jvms().isEmpty()) {
            text.paragraph("No JVM is running.");
            return;
        }
        Table table = new Table(">PID", "User", "Java", "Collector", ">Heap used", ">Max", ">Up", "Main class or jar");
        for (Listing.Entry jvm : listing.jvms()) {
            table.row(
                    jvm.pid(),
                    Cells.of(jvm.user()),
                    Cells.of(jvm.javaVersion()),
                    Cells.of(jvm.collector()),
                    Cells.bytes(jvm.heapUsedBytes()),
                    Cells.bytes(jvm.heapMaxBytes()),
                    Units.millis((double) jvm.uptimeMillis()),
                    Cells.of(jvm.mainClass()));
        }
        text.table(table);
        if (arguments) {
            text.heading("Arguments");
            for (Listing.Entry jvm : listing.jvms()) {
                if (jvm.arguments() != null && !jvm.arguments().isEmpty()) {
                    text.wrapped(jvm.pid() + "  ", "    ", Text.command(jvm.arguments()));
                }
            }
        }
        text.next(
                "Look at one",
                "status",
                listing.jvms().size() == 1 ? "" + listing.jvms().get(0).pid() : "PID");
    }
}
