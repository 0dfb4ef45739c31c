package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.cli.text.Text;
import dev.tenure.cli.text.Units;
import dev.tenure.recording.event.Skipped;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a recording could not see, said where its figures are shown. */
public final class Notes {
    /** A twentieth is the accuracy that the samples are held to. */
    private static final double MUCH_UNATTRIBUTED = 0.05;

    private Notes() {}

    /** With {@code totals}, it also compares the samples with the JVM's own count. */
    static void write(Text text, RecordedRun run, Coverage coverage, boolean totals) {
        write(text, of(run, coverage, totals));
    }

    static void write(Text text, List<String> notes) {
        if (!notes.isEmpty()) {
            text.heading("Notes");
            notes.forEach(text::bullet);
        }
    }

    public static String disagreement(RecordedModel replay) {
        return "The model disagrees with the measurement on "
                + replay.disagreements().stream().map(Object::toString).collect(Collectors.joining(" and "))
                + ", so predictions from this recording are less sure than usual.";
    }

    public static List<String> of(RecordedRun run, Coverage coverage, boolean totals) {
        List<String> notes = new ArrayList<>();
        if (coverage.outOfMemory()) {
            notes.add(
                    coverage.cutShort()
                            ? "The recording was cut short by an OutOfMemoryError."
                            : "An OutOfMemoryError ended a thread, and the program ran on.");
        } else if (coverage.cutShort()) {
            notes.add(
                    coverage.failure().isEmpty()
                            ? "The recording was cut short: the JVM was killed, or is still running. Its last second may be missing."
                            : "The recording was cut short: " + coverage.failure() + ".");
        }
        if (!run.recording().start().followsSamples()) {
            notes.add("Under " + run.recording().collector()
                    + ", deaths, ages and promotion cannot be seen. For those, record under G1, Parallel or Serial.");
        }
        if (totals
                && coverage.unattributedBytes() > Math.max(MUCH_UNATTRIBUTED * coverage.allocatedBytes(), 16 << 20)) {
            notes.add("No site accounts for " + Units.bytes(coverage.unattributedBytes()) + " of the "
                    + Units.bytes(coverage.allocatedBytes())
                    + " allocated. The JVM and native code allocate unseen (exceptions' stack traces, for one)"
                    + (run.recording().start().attached()
                            ? ", and so do methods that were running when the agent attached."
                            : "."));
        }
        if (!coverage.skipped().isEmpty()) {
            Skipped first = coverage.skipped().get(0);
            notes.add("Allocations in " + first.name() + " were not sampled (" + first.reason() + ")"
                    + (coverage.skipped().size() == 1
                            ? "."
                            : ", nor in " + (coverage.skipped().size() - 1) + " more; explain --json lists them."));
        }
        if (coverage.droppedSamples() > 0) {
            notes.add("The agent fell behind and dropped samples, so the estimates are too low.");
        }
        if (coverage.missingCollections() > 0) {
            notes.add("The JVM's report of " + Units.count(coverage.missingCollections(), "collection")
                    + " is missing: counted, but without pause or promotion.");
        }
        return notes;
    }
}
