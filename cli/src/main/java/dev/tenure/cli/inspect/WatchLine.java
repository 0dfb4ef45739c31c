package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.status.Beans;
import dev.tenure.inspector.status.Collector;
import dev.tenure.inspector.status.GcCount;
import dev.tenure.inspector.status.Pool;
import dev.tenure.inspector.status.Pool.Role;
import dev.tenure.inspector.status.Rates;
import dev.tenure.inspector.status.Status;
import dev.tenure.inspector.status.Tenuring;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of {@code status --watch}. */
record WatchLine(
        long pid,
        long uptimeMillis,
        @Nullable Collector collector,
        Pool heap,
        List<Pool> pools,
        @Nullable Tenuring tenuring,
        List<GcCount> collections,
        @Nullable String lastCause,
        Rates rates,
        @Nullable Beans agent,
        List<String> notes) {

    private static final String COLUMNS = "%8s %8s %8s %8s %9s %6s %5s %6s %8s %11s %11s";
    private static final int LINES_PER_HEADER = 25;

    static WatchLine of(Status status, Rates rates) {
        return new WatchLine(
                status.pid(),
                status.uptimeMillis(),
                status.collector(),
                status.heap(),
                status.pools(),
                status.tenuring(),
                status.collections(),
                status.lastCause(),
                rates,
                status.agent(),
                status.notes());
    }

    void write(int number, Text text) {
        Role last = pools.stream().anyMatch(pool -> pool.role() == Role.HEAP) ? Role.HEAP : Role.OLD;
        if (number == 0) {
            notes.forEach(note -> text.paragraph(note).gap());
        }
        if (number == 0 || (number % LINES_PER_HEADER == 0 && Text.onTerminal())) {
            text.line(String.format(
                    COLUMNS,
                    "Up (s)",
                    "Eden",
                    "Survivor",
                    last == Role.HEAP ? "Heap" : "Old",
                    "Metaspace",
                    "Young",
                    "Full",
                    "Concur",
                    "Paused",
                    "~Allocated",
                    "~Promoted"));
        }
        text.line(String.format(
                COLUMNS,
                uptimeMillis / 1000 + "." + uptimeMillis / 100 % 10,
                used(Role.EDEN),
                used(Role.SURVIVOR),
                used(last),
                used(Role.METASPACE),
                count(GcCount.Kind.YOUNG),
                count(GcCount.Kind.FULL),
                count(GcCount.Kind.CONCURRENT),
                Cells.millis(rates.pauseMillis()),
                Cells.rate(rates.allocatedBytesPerSecond()),
                Cells.rate(rates.promotedBytesPerSecond())));
    }

    private String used(Role role) {
        return pools.stream()
                .filter(pool -> pool.role() == role)
                .map(Pool::used)
                .reduce(Long::sum)
                .map(Units::bytes)
                .orElse(Cells.UNKNOWN);
    }

    private String count(GcCount.Kind kind) {
        return Cells.of(collections.stream()
                .filter(collection -> collection.kind() == kind)
                .map(GcCount::count)
                .reduce(Long::sum)
                .orElse(null));
    }
}
