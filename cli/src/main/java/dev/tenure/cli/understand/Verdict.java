package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.explain.Line;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Tally;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Totals;
import java.util.Objects;

/** The answer of {@code explain}, in plain words. */
public final class Verdict {
    private Verdict() {}

    public static String of(Explanation explanation) {
        Recording recording = explanation.run().recording();
        Totals measured = explanation.measured();
        if (!recording.start().followsSamples()) {
            String why = recording.whyUnfollowed();
            long collections = measured.youngCollections() + measured.fullCollections();
            return Character.toUpperCase(why.charAt(0)) + why.substring(1)
                    + ", so this recording tells only who allocates, and what was collected: "
                    + (collections > 0
                            ? Units.count(collections, "collection")
                            : Units.count(measured.concurrentCycles(), "cycle"))
                    + ", with " + Units.millis(measured.pauseMillis()) + " of pauses.";
        }
        if (explanation.lines().isEmpty()) {
            return nothingPromoted(explanation);
        }
        Line first = explanation.lines().get(0);
        Tally total = explanation.sites().total();
        PromotionRule rule = Objects.requireNonNull(first.tally().mainRule());
        // The share is of promotion alone, unless that would hide a larger way into old.
        boolean promotion = !rule.isDirect()
                && total.directToOld().bytes() < total.promoted().bytes() / 4;
        double share = promotion
                ? (double) first.tally().promoted().bytes() / total.promoted().bytes()
                : (double) first.tally().toOld().bytes() / total.toOld().bytes();
        return (explanation.run().history().count() == 0 ? "No collection ran in this recording. " : "")
                + Units.percent(share) + " of " + (promotion ? "promotion" : "what fills old") + " comes from "
                + Words.brief(first.caller())
                + ". These objects "
                + (first.lifetime() == null ? "" : "live " + Words.duration(first.lifetime()) + " and ")
                + Words.how(rule, first.age()) + "." + unexplained(explanation);
    }

    /** The shares are of what the samples show, so it is said when that is the smaller part. */
    private static String unexplained(Explanation explanation) {
        Estimate sampled = explanation.sites().total().promoted();
        long measured = explanation.measured().promotedBytes();
        return sampled.bytes() + sampled.margin() < measured / 2
                ? " But the samples explain only " + Units.bytes(sampled.bytes()) + " of the " + Units.bytes(measured)
                        + " promoted: the rest was allocated before the recording, or unseen."
                : "";
    }

    private static String nothingPromoted(Explanation explanation) {
        int collections = explanation.run().history().count();
        if (collections == 0) {
            return "No collection ran in this recording, so nothing was promoted and no lifetime could be seen. Record for longer, or under load.";
        }
        long promoted = explanation.measured().promotedBytes();
        return promoted == 0
                ? "Nothing was promoted in " + Units.count(collections, "collection") + ": all that died, died young."
                : "No sample was promoted in " + Units.count(collections, "collection") + ". The "
                        + Units.bytes(promoted)
                        + " that reached old were allocated before the agent started, or by the JVM or the agent.";
    }
}
