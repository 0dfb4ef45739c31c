package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.Answer;
import dev.tenure.analysis.explain.Line;
import dev.tenure.simulator.Totals;
import java.util.List;

/** The answer of {@code explain}, in plain words. */
public final class AnswerText {
    private AnswerText() {}

    static String paragraph(Answer answer) {
        return String.join(" ", parts(answer));
    }

    /** A headline, and then the detail if there is any. */
    public static List<String> parts(Answer answer) {
        if (answer instanceof Answer.MainSource source) {
            return List.of(headline(source), detail(source));
        }
        if (answer instanceof Answer.Unfollowed unfollowed) {
            return List.of(headline(unfollowed));
        }
        if (answer instanceof Answer.NothingPromoted nothing) {
            return List.of("Nothing was promoted in " + Units.count(nothing.collections(), "collection")
                    + ": all that died, died young.");
        }
        if (answer instanceof Answer.NoSamplePromoted unseen) {
            return List.of(
                    "No sample was promoted in " + Units.count(unseen.collections(), "collection") + ".",
                    "The " + Units.bytes(unseen.promotedBytes())
                            + " that reached old were allocated before the agent started, or by the JVM or the agent.");
        }
        return List.of(
                "No collection ran in this recording, so nothing was promoted and no lifetime could be seen.",
                "Record for longer, or under load.");
    }

    private static String headline(Answer.Unfollowed unfollowed) {
        String why = unfollowed.reason();
        Totals measured = unfollowed.measured();
        long collections = measured.youngCollections() + measured.fullCollections();
        return Character.toUpperCase(why.charAt(0)) + why.substring(1)
                + ", so this recording tells only who allocates, and what was collected: "
                + (collections > 0
                        ? Units.count(collections, "collection")
                        : Units.count(measured.concurrentCycles(), "cycle"))
                + ", with " + Units.millis(measured.pauseMillis()) + " of pauses.";
    }

    private static String headline(Answer.MainSource source) {
        return (source.collections() == 0 ? "No collection ran in this recording. " : "")
                + Units.percent(source.share()) + " of " + (source.ofPromotion() ? "promotion" : "what fills old")
                + " comes from " + Words.brief(source.line().caller()) + ".";
    }

    private static String detail(Answer.MainSource source) {
        Line line = source.line();
        String fate = "These objects "
                + (line.lifetime() == null ? "" : "live " + Words.duration(line.lifetime()) + " and ")
                + Words.how(source.rule(), line.age()) + ".";
        Answer.Shortfall shortfall = source.shortfall();
        return shortfall == null
                ? fate
                : fate + " But the samples explain only " + Units.bytes(shortfall.sampledBytes()) + " of the "
                        + Units.bytes(shortfall.measuredBytes())
                        + " promoted: the rest was allocated before the recording, or unseen.";
    }
}
