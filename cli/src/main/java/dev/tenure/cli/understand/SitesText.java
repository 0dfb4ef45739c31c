package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.site.Escapes;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Overhead;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.SiteSums;
import dev.tenure.analysis.site.Tally;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import java.nio.file.Path;
import java.util.List;

/** The text of {@code sites}. */
record SitesText(List<Path> files, SiteSums sums, List<Escapes.Allocation> escapes, List<String> notes, Text text) {

    void write(int top, boolean stacks, boolean filtered) {
        Measure by = sums.sites().order();
        List<Site> ranked = sums.sites().ranked().stream()
                .filter(site -> by.of(site.tally()).bytes() > 0)
                .toList();
        if (ranked.isEmpty()) {
            text.paragraph(whyNone(filtered));
            Notes.write(text, notes);
            return;
        }
        Site first = ranked.get(0);
        Estimate total = by.of(sums.sites().total());
        text.paragraph(Units.percent((double) by.of(first.tally()).bytes() / total.bytes()) + " of the "
                + Units.bytes(total.bytes()) + " " + phrase() + (filtered ? " that pass the filter" : "") + " is "
                + Words.what(first.key()) + ", from " + Words.brief(first.key().caller()) + ".");
        List<Site> shown = ranked.subList(0, Math.max(0, Math.min(top, ranked.size())));
        text.heading("The top " + shown.size() + " of " + Units.count(ranked.size(), "site") + ", estimated from "
                + Units.count(sums.sites().total().samples(), "sample")
                + (sums.jvms() == 1 ? "" : " in " + sums.jvms() + " recordings"));
        table(shown, stacks);
        text.paragraph(
                !sums.hasSizes()
                        ? "+/- is the 95% range."
                        : "+/- is the 95% range. Lives is the median lifetime of all that a site allocates, and GCs the collections"
                                + " in that time; a tenth of the bytes outlive p90. Header and padding are parts of what is allocated.");
        EscapesText.write(text, escapes, top);
        Notes.write(text, notes);
        if (stacks) {
            text.next("To see what fills the old generation", "explain", files);
        } else {
            text.next("To see who calls them", "sites", files, "--by", by.toString(), "--stacks", "--top", "5");
        }
    }

    private void table(List<Site> shown, boolean stacks) {
        Measure by = sums.sites().order();
        Measure beside = by == Measure.ALLOCATED ? Measure.PROMOTED : Measure.ALLOCATED;
        Table table = new Table(">" + title(by), ">+/-", ">" + title(beside), ">Lives", ">GCs", ">p90", "Site");
        for (Site site : shown) {
            Estimate bytes = by.of(site.tally());
            boolean known = beside == Measure.ALLOCATED || sums.followed();
            table.row(
                    Units.bytes(bytes.bytes()),
                    Words.margin(bytes),
                    known ? Units.bytes(beside.of(site.tally()).bytes()) : "?",
                    Words.time(site.median()),
                    Words.collections(site.median()),
                    Words.time(site.long90()),
                    Words.brief(site.key().caller()));
            table.row("", "", "", "", "", "", "  " + Words.what(site.key()));
        }
        List<String> lines = table.lines();
        text.line(lines.get(0));
        for (int i = 0; i < shown.size(); i++) {
            String overhead = sums.hasSizes() ? overhead(shown.get(i).tally()) : "";
            text.line(lines.get(2 * i + 1)).line(overhead + lines.get(2 * i + 2).substring(overhead.length()));
            if (stacks) {
                shown.get(i).stack().forEach(frame -> text.line("    at " + frame));
            }
        }
    }

    /** Short enough for the blank cells under a site's figures. */
    private static String overhead(Tally tally) {
        Overhead overhead = tally.overhead();
        return tally.allocated().bytes() == 0
                ? ""
                : "  header " + Units.bytes(overhead.headerBytes()) + ", padding "
                        + (overhead.knownBytes() == 0 ? "?" : Units.bytes(overhead.paddingBytes()));
    }

    private String whyNone(boolean filtered) {
        if (sums.sites().total().samples() == 0) {
            return filtered
                    ? "No sample passes the filter. The recording lasts " + Units.millis((double) sums.longestMillis())
                            + "."
                    : "The recording has no samples. Record for longer, or under load.";
        }
        boolean needsCollection =
                sums.sites().order() == Measure.PROMOTED || sums.sites().order() == Measure.LIVE;
        if (needsCollection && !sums.hasLifetimes()) {
            return "This recording cannot tell which bytes were " + sums.sites().order() + ": "
                    + (sums.followed() ? "no collection ran." : "its samples were not followed.");
        }
        return "No sample was " + phrase() + ".";
    }

    private String phrase() {
        return switch (sums.sites().order()) {
            case ALLOCATED, PROMOTED -> sums.sites().order().toString();
            case LIVE -> "live at the last collection";
            case ELIMINATED -> "eliminated by C2";
        };
    }

    private static String title(Measure measure) {
        return measure.name().charAt(0) + measure.toString().substring(1);
    }
}
