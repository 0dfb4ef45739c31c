package dev.tenure.cli.leaks;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Finding.Amount;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.TimeLeft;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.analysis.site.Site;
import dev.tenure.cli.understand.Words;
import java.util.List;

/** The phrases in which a finding is told. */
public final class LeakWords {
    private LeakWords() {}

    /** The answer for a recording of this length. */
    public static String verdict(Leaks leaks, long millis, boolean seesSites) {
        List<Finding> suspects = leaks.with(Verdict.LEAK);
        String basis = basis(leaks, millis);
        return switch (leaks.verdict()) {
            case LEAK -> "A leak: " + what(suspects.get(0)) + ". " + outlook(suspects.get(0));
            case NO_LEAK -> "No leak shows in " + basis + ". A slower one would take a longer recording.";
            case NOT_ENOUGH_EVIDENCE -> "Not enough evidence in " + basis + ". " + remedy(leaks, seesSites);
        };
    }

    static String basis(Leaks leaks, long millis) {
        return Units.millis((double) millis) + " with " + Units.count(leaks.oldCollections(), "old collection");
    }

    private static String remedy(Leaks leaks, boolean seesSites) {
        List<Finding> unproven = leaks.with(Verdict.NOT_ENOUGH_EVIDENCE);
        if (!unproven.isEmpty() && unproven.get(0).reason() == Finding.Reason.TOO_SHORT) {
            return "To settle it, record for three times as long, under a steady load.";
        }
        return "To settle it, record for longer under load"
                + (seesSites ? " with --census=SIZE, which forces an old collection each time SIZE is allocated," : ",")
                + " or run 'tenure jcmd PID GC.run' a few times while recording, the last near its end.";
    }

    /** What grows, and where it comes from. */
    public static String what(Finding finding) {
        Site site = finding.site();
        String from = site == null ? "" : " from " + Words.brief(site.key().caller());
        return switch (finding.kind()) {
            case HEAP -> site == null ? "the heap, at no site that the samples show" : Words.what(site.key()) + from;
            case CLASS_LOADER ->
                (finding.subject().isEmpty() ? "classes" : "class loaders")
                        + from
                        + (finding.subject().isEmpty() ? "" : " (" + finding.subject() + ")");
            case DIRECT_BUFFER -> "direct buffers" + from;
            case THREAD -> "threads" + from;
        };
    }

    public static String amount(Finding finding, Amount amount) {
        String bytes = Units.bytes(Math.round(amount.bytes()));
        String count = Units.figure(amount.count());
        return switch (finding.kind()) {
            case HEAP -> finding.site() == null ? bytes : "about " + bytes;
            case CLASS_LOADER ->
                count + (finding.subject().isEmpty() ? " classes" : " loaders") + " and " + bytes + " of metaspace";
            case DIRECT_BUFFER -> count + " buffers and " + bytes;
            case THREAD -> count + " threads";
        };
    }

    /** The evidence, in a sentence or two. */
    public static String why(Finding finding) {
        String held = amount(finding, finding.held());
        String rate = amount(finding, finding.perMinute()) + " a minute";
        return switch (finding.reason()) {
            case KEEPS_GROWING ->
                "It has grown to " + held + ", and adds " + rate + " without slowing."
                        + (finding.kind() == Finding.Kind.THREAD
                                ? ""
                                : " The older half outlived " + Units.count(finding.oldCollections(), "old collection")
                                        + ".");
            case FILLED_THE_HEAP -> "It held " + held + " when the heap ran out, more than any other site.";
            case NOT_COLLECTED_YET ->
                "It has piled up to " + held + ", adding " + rate
                        + ", but no old collection has shown whether that is garbage.";
            case TOO_SHORT -> "It has grown to " + held + ", but it is too early to say whether that goes on.";
            case LEVELS_OFF -> "It holds " + held + " and is levelling off, as a cache does.";
            case REPLACES_OTHERS -> "It holds " + held + ", but grows only as other objects die.";
            case GARBAGE -> "It gets to old, and old collections free it.";
        };
    }

    /** When memory runs out. */
    public static String outlook(Finding finding) {
        TimeLeft left = finding.timeLeft();
        if (left == null) {
            return "No limit of the JVM's stops it: it ends when the machine or the container has no more to give.";
        }
        return left.millis() == 0
                ? "Memory has run out, or is about to."
                : "At this rate, OutOfMemoryError is predicted about " + Units.millis((double) left.millis())
                        + " after the recording's end (" + Units.millis((double) left.earliestMillis()) + " to "
                        + Units.millis((double) left.latestMillis()) + ").";
    }
}
