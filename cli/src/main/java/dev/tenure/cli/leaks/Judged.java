package dev.tenure.cli.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.jfr.OldObjects;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.TimeLeft;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.analysis.leaks.WholeHeap;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.cli.Output;
import dev.tenure.cli.history.HistoryWords;
import dev.tenure.cli.understand.Notes;
import dev.tenure.cli.understand.SiteJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One JVM's verdict, with all that printing it needs, so that its recording can be let go. */
public record Judged(
        String name,
        long millis,
        Source source,
        boolean seesSites,
        Leaks leaks,
        List<OldObjects.Group> oldObjects,
        List<String> notes,
        List<Map.Entry<Finding, Map<String, Object>>> json) {

    /** Of a GC log or a JFR file. */
    public static Judged of(String name, Jfr read) {
        GcSummary history = read.summary();
        Leaks leaks = WholeHeap.judge(history);
        // Where nothing grows, what is old is only what lives long.
        List<OldObjects.Group> oldObjects = leaks.verdict() == Verdict.NO_LEAK ? List.of() : read.oldObjects();
        return new Judged(
                name,
                Math.round(Objects.requireNonNullElse(history.spanMillis(), 0.0)),
                history.source(),
                false,
                leaks,
                oldObjects,
                HistoryWords.doubts(history),
                leaks.findings().stream()
                        .map(finding -> Map.entry(finding, json(name, finding)))
                        .toList());
    }

    public static Judged of(RecordedRun run) {
        Leaks leaks = Leaks.of(run);
        return new Judged(
                run.recording().name(),
                run.recording().durationMillis(),
                Source.RECORDING,
                run.recording().start().followsSamples(),
                leaks,
                List.of(),
                Notes.of(run, Coverage.of(run)),
                leaks.findings().stream()
                        .map(finding -> Map.entry(finding, json(run, finding)))
                        .toList());
    }

    private static Map<String, Object> json(RecordedRun run, Finding finding) {
        Map<String, Object> keys = json(run.recording().name(), finding);
        if (finding.site() != null) {
            keys.putAll(Output.keys(SiteJson.of(run, finding.site())));
        }
        return keys;
    }

    private static Map<String, Object> json(String name, Finding finding) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("kind", finding.kind());
        keys.put("reason", finding.reason());
        keys.put("recording", name);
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
        return keys;
    }
}
