package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.predict.RecordedModel;
import dev.tenure.analysis.run.Recording;
import dev.tenure.cli.text.Text;
import dev.tenure.recording.event.Skipped;
import dev.tenure.recording.event.Unobserved;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a recording could not see, said where its figures are shown. */
public final class Notes {
    private Notes() {}

    static void write(Text text, RecordedRun run, Coverage coverage) {
        write(text, of(run, coverage));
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

    public static List<String> of(RecordedRun run, Coverage coverage) {
        List<String> notes = new ArrayList<>();
        if (coverage.outOfMemory()) {
            notes.add(
                    coverage.cutShort()
                            ? "The recording was cut short by an OutOfMemoryError."
                            : "The JVM threw an OutOfMemoryError, and the program ran on.");
        } else if (coverage.cutShort()) {
            notes.add(
                    coverage.failure().isEmpty()
                            ? "The recording was cut short: the JVM was killed, or is still running. Its last second may be missing."
                            : "The recording was cut short: " + coverage.failure() + ".");
        }
        run.recording().all(Unobserved.class).forEach(unobserved -> notes.add(unobserved(unobserved)));
        if (!run.recording().start().followsSamples()
                && run.recording().whyUnobserved(Unobserved.Aspect.SURVIVAL).isEmpty()) {
            notes.add("Under " + run.recording().collector()
                    + ", deaths, ages and promotion cannot be seen. For those, record under G1, Parallel or Serial.");
        }
        if (coverage.muchUnattributed()) {
            notes.add("No site accounts for " + Units.bytes(coverage.unattributedBytes()) + " of the "
                    + Units.bytes(coverage.allocatedBytes())
                    + " allocated. " + whyUnattributed(run.recording()));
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
            notes.add("The agent came too late for the sizes of "
                    + Units.count(coverage.missingCollections(), "collection")
                    + ", so the measured promotion leaves those out.");
        }
        return notes;
    }

    private static String unobserved(Unobserved unobserved) {
        String what = switch (unobserved.aspect()) {
            case SURVIVAL -> "Deaths, ages and promotion are unknown";
            case SHORT_PAUSES -> "Pauses are in whole milliseconds, and a shorter one reads as 0 or 1";
            case COLLECTION_DETAILS ->
                "The causes of collections and their thresholds are unknown, and pauses are in whole milliseconds";
        };
        return what + ", because " + unobserved.reason() + ".";
    }

    private static String whyUnattributed(Recording recording) {
        if (!recording.seesEliminated()) {
            return "The JVM begins to sample a thread only when its allocation buffer is full or collected, and about 500 KB after that. Record for longer.";
        }
        return "The JVM and native code allocate unseen by the probes (exceptions' stack traces, for one)"
                + (recording.start().attached()
                        ? ", and so do methods that were running when the agent attached."
                        : ".");
    }
}
