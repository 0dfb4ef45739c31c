package dev.tenure.check;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.diagnosis.Problem;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.inspector.attach.Jvm;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JVM beside the textbook model.
 *
 * @param jdk null if a log does not name it
 * @param flags the memory flags that it was given
 * @param hasCollected whether there was any collection to judge by
 * @param fullCollections by cause; "unknown" where the cause was not seen
 * @param blindSpots what could have gone wrong without showing in the source
 * @param notes what could not be seen, and how to see it
 */
public record Check(
        GarbageCollector collector,
        @Nullable Integer jdk,
        List<String> flags,
        List<Comparison> comparisons,
        boolean hasCollected,
        Map<String, Long> fullCollections,
        List<Problem> problems,
        List<String> blindSpots,
        List<String> notes) {
    /** Checks a live JVM. Its collections are followed for as long as given, or briefly if some have unknown causes. */
    public static Check of(Jvm jvm, @Nullable Duration watch) {
        return of(new LiveJvm(jvm).read(watch));
    }

    public static Check of(RecordedRun run) {
        return of(RecordedJvm.read(run));
    }

    /** Takes what reads a log or a JFR file and shows its events to a listener. A log holds few of the JVM's flags, so the user may give the rest. */
    public static Check ofHistory(Function<Consumer<GcEvent>, GcSummary> log, List<String> flags) {
        return of(LoggedJvm.read(log, flags));
    }

    static Check of(Reading reading) {
        return new Check(
                reading.collector,
                reading.jdkKnown ? reading.jdk : null,
                reading.flags.words(),
                new Comparisons(reading).all(),
                reading.hasCollected,
                reading.diagnosis().fullCollections(),
                new Problems(reading).all(),
                reading.blindSpots,
                List.copyOf(reading.notes));
    }
}
