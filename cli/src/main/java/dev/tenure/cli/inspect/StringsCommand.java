package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.Output;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.classes.StringTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Shows how full a live JVM's table of interned strings is. It reads no string.",
            "It pauses the JVM while that walks the table, which is long only with millions of strings."
        },
        footer = "%nExample:%n  tenure strings 4711")
final class StringsCommand implements Runnable {
    @Mixin
    private final Target target = new Target();

    @Mixin
    private final Output output = new Output();

    @Override
    public void run() {
        StringTable table = StringTable.of(target.connect());
        output.print(() -> table, text -> write(table, text));
    }

    private static void write(StringTable table, Text text) {
        if (table.entries() == null || table.buckets() == null) {
            text.paragraph("The string table has " + Cells.count(table.buckets()) + " buckets. JDK 8 tells no more "
                    + "while it runs; with -XX:+PrintStringTableStatistics it does at exit.");
            return;
        }
        text.paragraph("The string table holds " + Units.count(table.entries(), "interned string") + " in "
                + Units.count(table.buckets(), "bucket") + ": "
                + Units.figure((double) table.entries() / table.buckets()) + " to a bucket.");
        text.gap()
                .table(new Table("", ">")
                        .row("Longest bucket", Cells.count(table.longestBucket()))
                        .row("The strings, in the heap", Cells.bytes(table.stringBytes()))
                        .row("With buckets and entries", Cells.bytes(table.totalBytes()))
                        .row("More strings in the class archive", Cells.count(table.sharedEntries())));
    }
}
