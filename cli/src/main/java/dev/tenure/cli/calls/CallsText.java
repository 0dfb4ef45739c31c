package dev.tenure.cli.calls;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.calls.Calls;
import dev.tenure.analysis.calls.MethodCalls;
import dev.tenure.analysis.calls.MethodCalls.Caller;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Words;
import dev.tenure.recording.event.Skipped;
import java.util.List;

/** The text of {@code calls}. */
record CallsText(Text text, RecordedRun run, Calls calls) {
    private static final int TREES = 3;

    void write(List<MethodCalls> methods, int top, boolean deep) {
        List<MethodCalls> called =
                methods.stream().filter(method -> method.calls() > 0).toList();
        if (called.isEmpty()) {
            text.paragraph("Of " + Units.count(methods.size(), "watched method") + ", none was called.");
            notes();
            return;
        }
        MethodCalls first = called.get(0);
        text.paragraph(brief(first.method()) + " was called " + Units.count(first.calls(), "time")
                + (first.times() == null ? "" : ", took about " + Units.nanos(first.totalNanos()) + " in all")
                + " and allocated about "
                + Units.bytes(Math.round(first.allocatedPerCall())) + " a call.");
        List<MethodCalls> shown = called.subList(0, Math.min(top, called.size()));
        text.heading("The top " + shown.size() + " of " + Units.count(called.size(), "method")
                + " called: counts measured, times estimated");
        Table times = new Table(">Calls", ">Depth", ">Total", ">p50", ">p90", ">p99", "Method");
        Table bytes = new Table(">Allocated", ">+/-", ">A call", ">Promoted", ">A call", "Method");
        boolean followed = run.recording().start().followsSamples();
        for (MethodCalls method : shown) {
            MethodCalls.Times each = method.times();
            times.row(
                    Units.count(method.calls()),
                    Units.count(method.maxDepth()),
                    each == null ? "?" : Units.nanos(method.totalNanos()),
                    each == null ? "?" : Units.nanos(each.p50()),
                    each == null ? "?" : Units.nanos(each.p90()),
                    each == null ? "?" : Units.nanos(each.p99()),
                    brief(method.method()));
            bytes.row(
                    Units.bytes(method.allocated().bytes()),
                    Words.margin(method.allocated()),
                    Units.bytes(Math.round(method.allocatedPerCall())),
                    followed ? Units.bytes(method.promoted().bytes()) : "?",
                    followed ? Units.bytes(Math.round(method.promotedPerCall())) : "?",
                    brief(method.method()));
        }
        text.table(times).heading("Under each, estimated").table(bytes);
        shown.stream().limit(deep ? top : TREES).forEach(method -> tree(method, deep ? Integer.MAX_VALUE : 3));
        text.paragraph(
                "Figures include callees. Times are of outermost calls, so recursion counts once; Depth is its deepest.");
        notes();
        String owner = first.method().substring(0, Math.max(0, first.method().lastIndexOf('.')));
        text.next("To see the sites under it", "sites", run.recording().name(), "--package", owner);
    }

    private void tree(MethodCalls method, int levels) {
        if (!method.callers().isEmpty()) {
            Table table = new Table(">Calls", ">Time", ">Allocated", ">Promoted", "Caller");
            rows(table, method.callers(), "", levels);
            text.heading("Callers of " + brief(method.method()) + ", estimated").table(table);
        }
    }

    private static void rows(Table table, List<Caller> callers, String indent, int levels) {
        for (Caller caller : levels == 0 ? List.<Caller>of() : callers) {
            table.row(
                    Units.percent(caller.callShare()),
                    Units.percent(caller.timeShare()),
                    Units.bytes(caller.allocatedBytes()),
                    Units.bytes(caller.promotedBytes()),
                    indent + brief(caller.frame()));
            rows(table, caller.callers(), indent + "  ", levels - 1);
        }
    }

    private void notes() {
        text.gap();
        calls.problems()
                .forEach(problem -> text.bullet(Character.toUpperCase(problem.charAt(0)) + problem.substring(1)));
        run.recording().all(Skipped.class).stream()
                .filter(Skipped::concernsCalls)
                .limit(3)
                .forEach(skipped -> text.bullet(skipped.name() + " is missing, as " + skipped.reason() + "."));
        if (calls.cutShare() > 0.01) {
            text.bullet(Units.percent(calls.cutShare())
                    + " of the bytes have stacks too deep to keep, and are not charged to outer methods.");
        }
        if (run.recording().end() == null) {
            text.bullet("The recording was cut short, so the last calls are not counted.");
        }
    }

    /** Without the package. */
    private static String brief(String method) {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
    }
}
