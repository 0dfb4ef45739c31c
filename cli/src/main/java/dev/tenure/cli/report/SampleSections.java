package dev.tenure.cli.report;

import static dev.tenure.analysis.Units.count;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.profile.CallTree;
import dev.tenure.analysis.profile.StackProfile;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Sites;
import dev.tenure.cli.report.Page.Section;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections that are drawn from samples of allocation. */
final class SampleSections {
    private static final int FLAME_CHARACTERS = 2 << 20;

    private SampleSections() {}

    static Section flame(RecordedRun run) {
        CallTree tree = CallTree.of(StackProfile.of(Stream.of(run)), FLAME_CHARACTERS);
        Map<Measure, long[]> known = new EnumMap<>(tree.measures());
        if (!run.hasLifetimes()) {
            known.keySet().removeAll(List.of(Measure.PROMOTED, Measure.LIVE));
        }
        return Section.drawn(
                "flame",
                "Flame graph",
                "Flame graph",
                "Estimated bytes by stack: the application in orange, the JDK in grey, and last the type, in italics."
                        + " Choose a frame to zoom in; the arrow keys move, and Escape zooms out.",
                new CallTree(tree.names(), tree.parents(), tree.labels(), tree.types(), known));
    }

    static Section sites(RecordedRun run, Sites sites) {
        List<SiteRow> rows = SiteRow.of(run, sites.ranked());
        int all = sites.ranked().size();
        String which = rows.size() < all ? " These are the largest " + rows.size() + " of " + count(all) + "." : "";
        return Section.drawn(
                "sites",
                "Sites",
                "Allocation sites",
                "Estimated from samples. Open a site for its survival curve, stack and layout." + which,
                rows);
    }
}
