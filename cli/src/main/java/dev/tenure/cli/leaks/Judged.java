package dev.tenure.cli.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.TimeLeft;
import dev.tenure.cli.Output;
import dev.tenure.cli.understand.Notes;
import dev.tenure.cli.understand.SiteJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One JVM's verdict, with all that printing it needs, so that its recording can be let go. */
record Judged(
        String name,
        long millis,
        boolean seesSites,
        Leaks leaks,
        List<String> notes,
        List<Map.Entry<Finding, Map<String, Object>>> json) {

    static Judged of(RecordedRun run) {
        Leaks leaks = Leaks.of(run);
        return new Judged(
                run.recording().name(),
                run.recording().durationMillis(),
                run.recording().start().followsSamples(),
                leaks,
                Notes.of(run, Coverage.of(run)),
                leaks.findings().stream()
                        .map(finding -> Map.entry(finding, json(run, finding)))
                        .toList());
    }

    private static Map<String, Object> json(RecordedRun run, Finding finding) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("kind", finding.kind());
        keys.put("reason", finding.reason());
        keys.put("recording", run.recording().name());
        keys.put("subject", finding.subject().isEmpty() ? null : finding.subject());
        keys.put("heldBytes", Math.round(finding.held().bytes()));
        keys.put("heldCount", Math.round(finding.held().count()));
        keys.put("growthBytesPerMinute", Math.round(finding.perMinute().bytes()));
        keys.put("growthCountPerMinute", finding.perMinute().count());
        keys.put("oldCollectionsOutlived", finding.oldCollections());
        TimeLeft left = finding.timeLeft();
        keys.put("millisUntilOutOfMemory", left == null ? null : left.millis());
        keys.put("earliestMillisUntilOutOfMemory", left == null ? null : left.earliestMillis());
        keys.put("latestMillisUntilOutOfMemory", left == null ? null : left.latestMillis());
        if (finding.site() != null) {
            keys.putAll(Output.keys(SiteJson.of(run, finding.site())));
        }
        return keys;
    }
}
