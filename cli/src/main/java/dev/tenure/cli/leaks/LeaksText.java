package dev.tenure.cli.leaks;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.OldObjects;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.cli.text.Text;
import java.util.List;

/** The text of {@code leaks}. */
record LeaksText(Text text, int top) {
    private static final int FRAMES = 8;

    /** The JVMs come with the worst verdict first. */
    void write(List<Judged> jvms) {
        if (jvms.size() > 1) {
            long leaking = jvms.stream()
                    .filter(jvm -> jvm.leaks().verdict() == Verdict.LEAK)
                    .count();
            text.paragraph(
                    leaking + " of the " + jvms.size() + " recorded JVMs " + (leaking == 1 ? "leaks." : "leak."));
        }
        for (Judged jvm : jvms) {
            if (jvms.size() > 1) {
                text.heading(jvm.name());
            }
            write(jvm);
        }
        Judged worst = jvms.get(0);
        if (worst.leaks().verdict() != Verdict.NOT_ENOUGH_EVIDENCE && worst.seesSites()) {
            text.next("To see all that is live", "sites", worst.name(), "--by", "live", "--stacks");
        } else if (worst.leaks().verdict() == Verdict.LEAK && worst.source() != Source.RECORDING) {
            text.next("To see which lines leak, and how much each", "record", "PID", "--census", "-o", "app.tenure");
        }
    }

    private void write(Judged jvm) {
        Leaks leaks = jvm.leaks();
        List<Finding> suspects = leaks.with(Verdict.LEAK);
        text.paragraph(LeakWords.verdict(jvm));
        if (!suspects.isEmpty()) {
            text.heading(Units.count(suspects.size(), "suspect") + " in " + LeakWords.basis(leaks, jvm.millis()));
        }
        for (Finding suspect : suspects.subList(0, Math.min(top, suspects.size()))) {
            item(suspect);
            if (suspect.site() != null) {
                suspect.site().stack().stream().limit(FRAMES).forEach(frame -> text.line("    at " + frame));
            }
        }
        if (!jvm.oldObjects().isEmpty()) {
            text.heading(LeakWords.OLD_OBJECTS);
            for (OldObjects.Group group :
                    jvm.oldObjects().subList(0, Math.min(top, jvm.oldObjects().size()))) {
                text.bullet(LeakWords.what(group) + ": " + Units.count(group.samples(), "sample") + ", "
                        + Units.percent(group.share()) + ".");
                group.stack().stream().limit(FRAMES).forEach(frame -> text.line("    at " + frame));
            }
        }
        list("Unproven", leaks.with(Verdict.NOT_ENOUGH_EVIDENCE));
        List<Finding> cleared = leaks.with(Verdict.NO_LEAK);
        list(
                "Not leaks",
                cleared.stream()
                        .filter(finding -> finding.reason() != Finding.Reason.GARBAGE)
                        .toList());
        List<Finding> garbage = cleared.stream()
                .filter(finding -> finding.reason() == Finding.Reason.GARBAGE)
                .toList();
        if (!garbage.isEmpty()) {
            text.paragraph("Old also fills with garbage from " + Units.count(garbage.size(), "site") + ", such as "
                    + LeakWords.what(garbage.get(0))
                    + ". Old collections free that; 'tenure explain' says how it gets there.");
        }
        if (!jvm.notes().isEmpty()) {
            text.heading("Notes");
            jvm.notes().forEach(text::bullet);
        }
    }

    private void list(String title, List<Finding> findings) {
        if (!findings.isEmpty()) {
            text.heading(title + (findings.size() > top ? ": the top " + top + " of " + findings.size() : ""));
            findings.stream().limit(top).forEach(this::item);
        }
    }

    private void item(Finding finding) {
        text.bullet(LeakWords.what(finding) + ". " + LeakWords.why(finding));
    }
}
