package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.threads.ThreadReport;
import dev.tenure.inspector.threads.ThreadReport.JvmThread;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Shows a live JVM's threads, the busiest first, with their stacks and locks, and names deadlocks.",
            "It pauses the JVM for one thread dump: milliseconds, or longer with thousands of threads."
        },
        footer = "%nExample:%n  tenure threads 4711 --interval 2s")
final class ThreadsCommand implements Runnable {
    @Mixin
    private final Target target = new Target();

    private static final int ROWS = 15;
    private static final int STACKS = 3;
    private static final int FRAMES = 12;

    /** Below this share of a core, one clock tick decides the order. */
    private static final double BUSY_PERCENT = 5;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = Interval.class,
            description = "Measure CPU over this time (default: 500ms).")
    private Duration interval = Duration.ofMillis(500);

    @Option(names = "--all", description = "Print every thread with its whole stack.")
    private boolean all;

    @Option(
            names = "--locks",
            description = "Also find who holds each java.util.concurrent lock. Pauses the JVM while it walks its heap.")
    private boolean ownableLocks;

    @Mixin
    private final Output output = new Output();

    @Override
    public void run() {
        ThreadReport report;
        try (Progress progress = new Progress("Measuring the threads")) {
            report = ThreadReport.take(target.connect(), interval, ownableLocks);
        }
        output.print(() -> report, text -> write(report, text));
    }

    private void write(ThreadReport report, Text text) {
        List<JvmThread> threads = report.threads();
        String over = " over " + Units.millis((double) report.intervalMillis()) + ".";
        JvmThread busiest = threads.get(0);
        text.paragraph(
                busiest.cpu() < BUSY_PERCENT
                        ? "None of " + Units.count(threads.size(), "thread") + " was busy" + over
                        : "The busiest of " + Units.count(threads.size(), "thread") + " is " + quoted(busiest.name())
                                + ", with " + cpu(busiest) + " of a core" + over);
        for (List<String> cycle : report.deadlocks()) {
            List<String> names = cycle.stream().map(ThreadsCommand::quoted).toList();
            text.paragraph("Deadlock: " + String.join(" waits for ", names) + " waits for " + names.get(0) + ".");
        }
        // Among idle threads, the application's come before the JVM's own.
        List<JvmThread> notable = threads.stream()
                .filter(thread -> all || thread.cpu() > 0 || !thread.stack().isEmpty())
                .toList();
        Table table = new Table(">CPU", "State", "Thread", "At");
        for (JvmThread thread : notable.subList(0, all ? notable.size() : Math.min(ROWS, notable.size()))) {
            String top = thread.stack().isEmpty() ? "" : thread.stack().get(0);
            table.row(cpu(thread), Cells.of(thread.state()), thread.name(), top);
        }
        text.gap().table(table);
        for (int i = 0; i < threads.size(); i++) {
            JvmThread thread = threads.get(i);
            boolean deadlocked = report.deadlocks().stream().anyMatch(cycle -> cycle.contains(thread.name()));
            if (!thread.stack().isEmpty() && (all || deadlocked || (i < STACKS && thread.cpu() >= BUSY_PERCENT))) {
                stack(thread, text);
            }
        }
        if (!all) {
            text.next("See every thread's stack", "threads", "" + report.pid(), "--all");
        }
    }

    private void stack(JvmThread thread, Text text) {
        text.heading(quoted(thread.name()) + " " + Cells.of(thread.state()) + ", " + cpu(thread) + " CPU");
        if (thread.waitingFor() != null) {
            String owner = thread.lockOwner() == null ? "" : ", held by " + quoted(thread.lockOwner());
            text.wrapped("  ", "    ", "waits for " + thread.waitingFor() + owner);
        }
        thread.locksHeld().forEach(lock -> text.line("  holds " + lock));
        int shown =
                all ? thread.stack().size() : Math.min(FRAMES, thread.stack().size());
        Table frames = new Table("", "");
        thread.stack().subList(0, shown).forEach(frame -> frames.row("  at", frame));
        text.table(frames);
        if (shown < thread.stack().size()) {
            text.line("  and " + Units.count(thread.stack().size() - shown, "more frame"));
        }
    }

    private static String cpu(JvmThread thread) {
        return thread.cpuPercent() == null ? Cells.UNKNOWN : Units.percent(thread.cpu() / 100);
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
