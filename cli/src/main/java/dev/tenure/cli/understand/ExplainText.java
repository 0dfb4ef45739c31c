package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.explain.Line;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Tally;
import dev.tenure.cli.history.PausesText;
import dev.tenure.cli.history.ProblemsText;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import java.nio.file.Path;
import java.util.List;

/** The text of {@code explain}. */
record ExplainText(List<Path> files, Explanation explanation, Text text) {

    void write(int top) {
        RecordedRun run = explanation.run();
        if (explanation.diagnosis().lead() != null) {
            text.paragraph(String.join(" ", ProblemsText.lead(explanation.diagnosis())));
        }
        text.paragraph(AnswerText.paragraph(explanation.answer()));
        text.paragraph(circumstances());
        if (!explanation.lines().isEmpty()) {
            lines(Math.max(1, top));
            rules();
        }
        totals();
        PausesText.write(explanation.collections(), text);
        ProblemsText.writeOthers(explanation.diagnosis(), text);
        Notes.write(text, run, explanation.coverage());
        next();
    }

    private String circumstances() {
        Recording recording = explanation.run().recording();
        Tally total = explanation.sites().total();
        Coverage coverage = explanation.coverage();
        return "In " + Units.millis((double) recording.durationMillis()) + " under " + recording.collector() + " (JDK "
                + recording.start().jdk()
                + ", heap up to " + Units.bytes(recording.flag("MaxHeapSize", 0))
                + ") the program allocated "
                + (coverage.muchUnattributed()
                        ? Units.bytes(coverage.allocatedBytes() - coverage.agentBytes())
                                + ", of which the samples show "
                        : "an estimated ")
                + Units.bytes(total.allocated().bytes())
                + (total.eliminated().bytes() == 0
                        ? "."
                        : ", and C2 eliminated "
                                + Units.bytes(total.eliminated().bytes()) + " more.");
    }

    private void lines(int most) {
        Tally total = explanation.sites().total();
        text.heading("Into old, by line (estimated from " + Units.count(total.samples(), "sample")
                + "; +/- is the 95% range)");
        Table table = new Table(">Bytes", ">+/-", ">Share", ">Lives", "Mostly by", "Line, and what it allocates most");
        List<Line> lines = explanation.lines();
        // A line with under a hundredth rests on a sample or two.
        int top = (int) Math.max(
                1,
                lines.stream()
                        .limit(most)
                        .filter(line ->
                                line.tally().toOld().bytes() >= total.toOld().bytes() / 100)
                        .count());
        long rest = total.toOld().bytes();
        for (Line line : lines.subList(0, Math.min(top, lines.size()))) {
            Estimate bytes = line.tally().toOld();
            table.row(
                    Units.bytes(bytes.bytes()),
                    Words.margin(bytes),
                    share(bytes.bytes()),
                    Words.time(line.lifetime()),
                    String.valueOf(line.tally().mainRule()),
                    Words.brief(line.caller()));
            table.row("", "", "", "", "", "  " + Words.what(line.sites().get(0).key()));
            rest -= bytes.bytes();
        }
        if (lines.size() > top) {
            table.row(Units.bytes(rest), "", share(rest), "", "", Units.count(lines.size() - top, "other line"));
        }
        text.table(table);
    }

    private void rules() {
        Tally total = explanation.sites().total();
        text.heading("Into old, by rule (estimated)");
        Table table = new Table(">Bytes", ">+/-", ">Share", "Rule");
        total.byRule()
                .forEach((rule, bytes) ->
                        table.row(Units.bytes(bytes.bytes()), Words.margin(bytes), share(bytes.bytes()), rule));
        text.table(table);
        if (total.promotedInMixed().bytes() > 0) {
            text.paragraph("Mixed collections promoted about "
                    + Units.bytes(total.promotedInMixed().bytes())
                    + " more. No table counts that, as the JVM cannot measure it.");
        }
    }

    private void totals() {
        text.heading("Totals");
        TotalsTable.write(explanation, text);
    }

    private void next() {
        RecordedRun run = explanation.run();
        int busiest = run.history().mostPromoting();
        if (explanation.lines().isEmpty() || busiest == 0) {
            text.next("To see who allocates", "sites", files);
            return;
        }
        text.next(
                "To see the collection that promoted most, and the stacks",
                "explain",
                files,
                "--gc",
                Integer.toString(busiest));
        text.command("sites", files, "--by", "promoted", "--stacks", "--top", "3");
        if (explanation.replay() != null && files.size() == 1) {
            text.next("To see what other flags would do", "tune", files, "--goal", "throughput");
        }
    }

    private String share(long bytes) {
        return Units.percent(
                (double) bytes / explanation.sites().total().toOld().bytes());
    }
}
