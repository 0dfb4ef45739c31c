package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.status.Flag;
import dev.tenure.inspector.status.GcCount;
import dev.tenure.inspector.status.Pool;
import dev.tenure.inspector.status.Resident;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.Tenuring;
import java.util.Comparator;
import java.util.List;

/** A status as a page of text. */
final class StatusText {
    private static final int TRACKED_SHOWN = 6;

    private StatusText() {}

    static void write(Status status, Text text) {
        text.paragraph(summary(status));
        status.notes().forEach(text::paragraph);
        pools(status.pools(), text);
        if (status.tenuring() != null) {
            ages(status.tenuring(), text);
        }
        collections(status, text);
        if (status.agent() != null) {
            BeansText.write(status.agent(), text);
        }
        if (status.resident() != null) {
            resident(status.resident(), text);
        }
        if (!status.flags().isEmpty()) {
            flags(status.flags(), text);
        }
        text.next("Watch it live", "top", "" + status.pid());
    }

    static String identity(Status status) {
        return "JVM " + status.pid() + (status.mainClass() == null ? "" : " (" + status.mainClass() + ")")
                + ": Java " + Cells.of(status.javaVersion()) + ", " + Cells.of(status.collector()) + ", up "
                + Units.millis((double) status.uptimeMillis());
    }

    private static String summary(Status status) {
        Pool heap = status.heap();
        String summary = identity(status) + ". The heap holds " + Cells.bytes(heap.usedBytes());
        if (heap.maxBytes() != null) {
            summary += " of " + Units.bytes(heap.maxBytes()) + " (" + Cells.share(heap.used(), heap.maxBytes()) + ")";
        }
        Status.Threads threads = status.threads();
        Status.Classes classes = status.classes();
        if (threads == null || classes == null) {
            return summary + ".";
        }
        return summary + ". It has " + Units.count(threads.live(), "thread") + " (" + threads.daemon()
                + " daemon, peak " + threads.peak() + ") and " + (classes.redefined() ? "at most " : "")
                + Units.count(classes.loaded()) + " classes"
                + (classes.redefined() ? ", as it counts each one that an agent changed again." : ".");
    }

    private static void pools(List<Pool> pools, Text text) {
        Table table = new Table("Space", ">Used", ">Committed", ">Max", ">Of committed");
        for (Pool pool : pools) {
            table.row(
                    pool.role() == Pool.Role.CLASS_SPACE ? "  of which class space" : pool.name(),
                    Cells.bytes(pool.usedBytes()),
                    Units.bytes(pool.committedBytes()),
                    Cells.bytes(pool.maxBytes()),
                    pool.usedBytes() == null ? Cells.UNKNOWN : Cells.share(pool.used(), pool.committedBytes()));
        }
        text.gap().table(table);
    }

    private static void ages(Tenuring tenuring, Text text) {
        text.heading("Ages")
                .line("The tenuring threshold is " + tenuring.threshold() + " (at most " + tenuring.maxThreshold()
                        + "); the JVM aims to keep " + Units.bytes(tenuring.desiredSurvivorBytes())
                        + " in survivor space.");
        Table table = new Table(">Age", ">Survived", ">Cumulative");
        long total = 0;
        for (int i = 0; i < tenuring.bytesByAge().size(); i++) {
            long bytes = tenuring.bytesByAge().get(i);
            total += bytes;
            if (bytes > 0) {
                table.row(i + 1, Units.bytes(bytes), Units.bytes(total));
            }
        }
        if (total > 0) {
            text.table(table);
        }
    }

    private static void collections(Status status, Text text) {
        if (!status.collections().isEmpty()) {
            Table table = new Table("Collections", ">Count", ">Paused", ">Last pause");
            for (GcCount collection : status.collections()) {
                table.row(
                        collection.name(),
                        Units.count(collection.count()),
                        Cells.millis(collection.pauseMillis()),
                        Cells.millis(collection.lastPauseMillis()));
            }
            text.gap().table(table);
        }
        if (status.lastCause() != null) {
            text.line("Last cause: " + status.lastCause() + ". Stopped for " + Cells.millis(status.safepointMillis())
                    + " in all safepoints.");
        }
    }

    private static void resident(Resident resident, Text text) {
        Long limit = resident.limitBytes();
        text.heading("Resident memory: " + Units.bytes(resident.totalBytes())
                + (limit == null
                        ? ", with no container limit"
                        : ", " + Cells.share(resident.totalBytes(), limit) + " of the container's "
                                + Units.bytes(limit)));
        Table table = new Table("", ">", "")
                .row("Heap", Units.bytes(resident.heapBytes()))
                .row("Metaspace", Units.bytes(resident.metaspaceBytes()))
                .row("Code", Units.bytes(resident.codeBytes()))
                .row("Stacks", Units.bytes(resident.stackBytes()))
                .row("Mapped files", Units.bytes(resident.fileBytes()), "libraries, the class archive, mapped buffers");
        if (resident.tracked().isEmpty()) {
            table.row("Unexplained", Units.bytes(resident.otherBytes()), "-XX:NativeMemoryTracking=summary tells more");
        } else {
            table.row("The rest", Units.bytes(resident.otherBytes()), "of which tracked, not all of it resident:");
            resident.tracked().stream()
                    .limit(TRACKED_SHOWN)
                    .forEach(part -> table.row("  " + part.name(), Units.bytes(part.committedBytes()), "committed"));
            table.row("  Unexplained", Units.bytes(resident.unexplainedBytes()), "at least");
        }
        text.table(table);
    }

    private static void flags(List<Flag> flags, Text text) {
        Table table = new Table("Flag", ">Value", "From");
        flags.stream()
                .sorted(Comparator.comparing(Flag::origin).reversed())
                .forEach(flag -> table.row(
                        flag.name(), value(flag), flag.origin().toString().replace('-', ' ')));
        text.gap().table(table);
    }

    private static String value(Flag flag) {
        if (flag.value().matches("\\d{19,}")) {
            return "no limit";
        }
        if (!flag.name().endsWith("Size")
                || !flag.value().matches("[1-9]\\d*")
                || flag.name().endsWith("TableSize")) {
            return flag.value();
        }
        return Units.bytes(Long.parseLong(flag.value()) << (flag.name().endsWith("ThreadStackSize") ? 10 : 0));
    }
}
