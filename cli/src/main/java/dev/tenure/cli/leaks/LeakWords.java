package dev.tenure.cli.leaks;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.OldObjects;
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
    public static final String OLD_OBJECTS =
            "JFR's samples of objects that were made after start-up and outlived an old collection";

    private LeakWords() {}

    public static String verdict(Judged jvm) {
        Leaks leaks = jvm.leaks();
        List<Finding> suspects = leaks.with(Verdict.LEAK);
        String basis = basis(leaks, jvm.millis());
        return switch (leaks.verdict()) {
            case LEAK ->
                suspects.get(0).reason() == Finding.Reason.FILLED_THE_HEAP
                                && suspects.get(0).site() == null
                        ? "The heap is full: either something leaks, or it is too small" + likeliest(jvm) + "."
                        : "A leak: " + what(suspects.get(0)) + likeliest(jvm) + ". "
                                + outlook(suspects.get(0), jvm.source());
            case NO_LEAK ->
                "No leak shows in " + basis + ". A slower one would take a longer " + jvm.source() + "."
                        + (jvm.source() == Source.RECORDING ? "" : " This is of the heap alone.");
            case NOT_ENOUGH_EVIDENCE ->
                "Not enough evidence in " + basis + ". "
                        + (jvm.source() == Source.RECORDING
                                ? remedy(leaks, jvm.seesSites())
                                : "To settle it, give a longer " + jvm.source()
                                        + " with time stamps and six or more old collections, or use 'tenure record --census'.");
        };
    }

    private static String likeliest(Judged jvm) {
        return jvm.oldObjects().isEmpty()
                ? ""
                : ". JFR's old-object samples point to " + what(jvm.oldObjects().get(0));
    }

    public static String what(OldObjects.Group group) {
        return group.stack().isEmpty()
                ? Words.briefType(group.key().type())
                : Words.what(group.key()) + " from " + Words.brief(group.key().caller());
    }

    static String basis(Leaks leaks, long millis) {
        return (millis > 0 ? Units.millis((double) millis) : "an unknown time") + " with "
                + Units.count(leaks.oldCollections(), "old collection");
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
            case HEAP ->
                site == null
                        ? finding.subject().isEmpty() ? "the heap, at no site that the samples show" : finding.subject()
                        : Words.what(site.key()) + from;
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
            case FILLED_THE_HEAP ->
                "It held " + held
                        + (finding.site() == null
                                ? " when collections could make no more room."
                                : " when the heap ran out, more than any other site.");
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
    private static String outlook(Finding finding, Source source) {
        TimeLeft left = finding.timeLeft();
        if (left == null && source != Source.RECORDING) {
            return "The " + source + " does not give the heap's limit, so the time left is unknown.";
        }
        if (left == null) {
            return "No limit of the JVM's stops it: it ends when the machine or the container has no more to give.";
        }
        return left.millis() == 0
                ? "Memory has run out, or is about to."
                : "At this rate, OutOfMemoryError is predicted about " + Units.millis((double) left.millis())
                        + " after the " + source + "'s end (" + Units.millis((double) left.earliestMillis()) + " to "
                        + Units.millis((double) left.latestMillis()) + ").";
    }
}
