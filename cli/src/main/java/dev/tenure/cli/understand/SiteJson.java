package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Lifetime;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Site;
import dev.tenure.analysis.site.SiteSums;
import dev.tenure.analysis.site.Tally;
import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.TypeLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A site in JSON. What the recording could not see is null.
 *
 * @param caller the first frame outside the JDK
 * @param margins half the width of each estimate's 95% range
 */
public record SiteJson(
        String site,
        String caller,
        String type,
        List<String> stack,
        int samples,
        long allocatedBytes,
        @Nullable Long eliminatedBytes,
        @Nullable Long promotedBytes,
        @Nullable Long directToOldBytes,
        @Nullable Long liveBytes,
        @Nullable Long headerBytes,
        @Nullable Long paddingBytes,
        Map<String, Long> promotedBy,
        Map<String, @Nullable Long> margins,
        @Nullable Lifetime medianLifetime,
        @Nullable Lifetime p90Lifetime,
        @Nullable TypeLayout layout) {

    public static List<SiteJson> of(RecordedRun run, List<Site> sites) {
        return sites.stream().map(site -> of(run, site)).toList();
    }

    static List<SiteJson> of(SiteSums sums) {
        return sums.sites().ranked().stream()
                .map(site -> of(site, sums.followed(), sums.hasLifetimes(), sums.seesEliminated(), sums.hasSizes()))
                .toList();
    }

    public static SiteJson of(RecordedRun run, Site site) {
        return of(
                site,
                run.recording().start().followsSamples(),
                run.hasLifetimes(),
                run.recording().seesEliminated(),
                run.recording().hasSizes());
    }

    private static SiteJson of(
            Site site, boolean followed, boolean hasLifetimes, boolean seesEliminated, boolean hasSizes) {
        Tally tally = site.tally();
        Map<String, @Nullable Long> margins = new LinkedHashMap<>();
        for (Measure measure : Measure.values()) {
            boolean known = switch (measure) {
                case ALLOCATED -> true;
                case PROMOTED -> followed;
                case LIVE -> hasLifetimes;
                case ELIMINATED -> seesEliminated;
            };
            margins.put(measure + "Bytes", known ? measure.of(tally).margin() : null);
        }
        return new SiteJson(
                site.key().frame().toString(),
                site.key().caller().toString(),
                site.key().type(),
                site.stack().stream().map(Frame::toString).toList(),
                tally.samples(),
                tally.allocated().bytes(),
                seesEliminated ? tally.eliminated().bytes() : null,
                followed ? tally.promoted().bytes() : null,
                followed ? tally.directToOld().bytes() : null,
                hasLifetimes ? tally.live().bytes() : null,
                hasSizes ? tally.overhead().headerBytes() : null,
                tally.overhead().knownBytes() == 0 ? null : tally.overhead().paddingBytes(),
                byRule(tally),
                margins,
                site.median(),
                site.long90(),
                tally.overhead().layout());
    }

    static Map<String, Long> byRule(Tally tally) {
        Map<String, Long> bytes = new LinkedHashMap<>();
        tally.byRule().forEach((rule, estimate) -> bytes.put(rule.toString(), estimate.bytes()));
        return bytes;
    }
}
