package dev.tenure.cli.diff;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.diff.Change;
import dev.tenure.analysis.diff.Diff;
import dev.tenure.analysis.diff.Diff.SiteChange;
import dev.tenure.analysis.site.Measure;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.understand.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The text of {@code diff}. */
record DiffText(Text text, Diff diff, List<Measure> measures) {

    void write(List<Measure> overLimit, int top, List<String> notes, String after) {
        text.paragraph(answer() + (overLimit.isEmpty() ? "" : " That is over the limit."));
        Table totals = new Table("Estimated", ">Before", ">After", ">Change", "", ">Noise", "");
        for (Measure measure : measures) {
            Change change = of(diff.totals(), measure);
            totals.row(
                    measure,
                    Units.bytes(change.before()),
                    Units.bytes(change.after()),
                    signed(change),
                    relative(change),
                    Units.bytes(change.noise()),
                    overLimit.contains(measure) ? "over the limit" : change.isSignificant() ? "beyond the noise" : "");
        }
        text.gap().table(totals);
        measures.forEach(measure -> sites(measure, top));
        text.gap();
        if (diff.scale() != 1) {
            text.bullet(
                    "These cover periods of a running JVM, so the second's bytes are scaled to the first's duration.");
        }
        Change live = measures.contains(Measure.LIVE) ? of(diff.totals(), Measure.LIVE) : null;
        if (live != null && !live.isSignificant() && 2 * live.noise() > Math.max(live.before(), live.after())) {
            text.bullet(
                    "Live bytes are too uncertain to compare. End the job with System.gc(), which shows what is alive.");
        }
        notes.forEach(text::bullet);
        text.next("To see the stacks", "sites", after, "--stacks");
    }

    private String answer() {
        String totals = measures.stream()
                .filter(measure -> of(diff.totals(), measure).isSignificant())
                .map(measure -> measure + " bytes by " + signed(of(diff.totals(), measure)))
                .collect(Collectors.joining(", "));
        List<SiteChange> sites = measures.stream()
                .flatMap(measure -> changed(measure).stream())
                .distinct()
                .toList();
        if (sites.isEmpty()) {
            return totals.isEmpty()
                    ? "Nothing changed beyond sampling noise."
                    : "No one site changed, but all together did: " + totals + ".";
        }
        return Units.count(sites.size(), "site") + (sites.size() == 1 ? " changed: " : " changed, above all ")
                + name(sites.get(0)) + ". "
                + (totals.isEmpty() ? "No total did." : "The totals changed too: " + totals + ".");
    }

    private void sites(Measure measure, int top) {
        List<SiteChange> sites = changed(measure);
        Table table = new Table(">Before", ">After", ">Change", "", "Site");
        for (SiteChange site : sites.subList(0, Math.min(top, sites.size()))) {
            Change change = of(site.changes(), measure);
            table.row(
                    Units.bytes(change.before()),
                    Units.bytes(change.after()),
                    signed(change),
                    relative(change),
                    name(site));
        }
        if (!sites.isEmpty()) {
            text.heading("Changes in " + measure + " bytes beyond the noise"
                    + (sites.size() > top ? ": " + top + " of " + sites.size() : ""));
            text.table(table);
        }
    }

    private List<SiteChange> changed(Measure measure) {
        return diff.sites().stream()
                .filter(site -> of(site.changes(), measure).isSignificant())
                .sorted(Comparator.comparingLong(
                        site -> -Math.abs(of(site.changes(), measure).bytes())))
                .toList();
    }

    private static Change of(Map<Measure, Change> changes, Measure measure) {
        return Objects.requireNonNull(changes.get(measure));
    }

    private static String name(SiteChange site) {
        return Words.what(site.key()) + " from " + Words.brief(site.key().caller());
    }

    private static String signed(Change change) {
        return (change.bytes() > 0 ? "+" : "") + Units.bytes(change.bytes());
    }

    private static String relative(Change change) {
        if (change.before() == 0 || change.after() == 0) {
            return change.bytes() == 0 ? "" : change.before() == 0 ? "new" : "gone";
        }
        return (change.bytes() > 0 ? "+" : "") + Units.percent((double) change.bytes() / change.before());
    }
}
