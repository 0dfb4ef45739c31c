package dev.tenure.analysis.profile;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.Origins;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.Symbols;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Measure;
import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Every measure, for each type under each stack.
 *
 * @param observed the measures that all of the recordings could see
 * @param epochMillis when the first of the recordings began
 * @param durationMillis of all of them together
 */
public record StackProfile(List<Row> rows, List<Measure> observed, long epochMillis, long durationMillis) {
    /** Stands for the frames that lay beyond the recorded depth. */
    public static final String TRUNCATED = "[truncated]";

    /** Stands for the empty stack of what native code or the JVM allocates, outside any Java method. */
    private static final String NO_FRAME = "[native]";

    private static final List<Measure> MEASURES = List.of(Measure.values());

    /** A type allocated under a stack, whose frames run from the allocating one outward. */
    public record Origin(String type, List<Frame> stack, boolean truncated) {
        /** From the outermost frame to the type. */
        public List<String> path() {
            List<String> path = new ArrayList<>(truncated ? List.of(TRUNCATED) : List.of());
            for (int i = stack.size() - 1; i >= 0; i--) {
                path.add(stack.get(i).toString());
            }
            if (path.isEmpty()) {
                path.add(NO_FRAME);
            }
            path.add(type);
            return path;
        }
    }

    /** The estimates are in the order of {@link Measure}. */
    public record Row(Origin origin, double[] estimates) {
        public long bytes(Measure measure) {
            return Math.round(estimates[MEASURES.indexOf(measure)]);
        }
    }

    public static StackProfile of(Stream<RecordedRun> runs) {
        Map<Origin, Row> rows = new LinkedHashMap<>();
        long[] times = {Long.MAX_VALUE, 0};
        List<Measure> observed = new ArrayList<>(MEASURES);
        runs.forEach(run -> {
            observed.removeIf(measure -> !measure.isObservedIn(run));
            add(run, rows);
            times[0] = Math.min(times[0], run.recording().start().epochMillis());
            times[1] += run.recording().durationMillis();
        });
        return new StackProfile(List.copyOf(rows.values()), List.copyOf(observed), times[0], times[1]);
    }

    private static void add(RecordedRun run, Map<Origin, Row> rows) {
        SampleTable samples = run.recording().samples();
        Symbols symbols = run.recording().symbols();
        Fates fates = new Fates(run);
        Origins origins = samples.origins();
        Row[] byOrigin = new Row[origins.count()];
        Arrays.setAll(
                byOrigin,
                number -> rows.computeIfAbsent(
                        new Origin(
                                symbols.type(origins.type(number)),
                                symbols.stack(origins.stack(number)),
                                symbols.stacks().get(origins.stack(number)).truncated()),
                        origin -> new Row(origin, new double[MEASURES.size()])));
        for (int sample = 0; sample < samples.count(); sample++) {
            Row row = byOrigin[samples.origin(sample)];
            for (int i = 0; i < MEASURES.size(); i++) {
                row.estimates()[i] += samples.weight(sample) * MEASURES.get(i).share(run, fates, sample);
            }
        }
    }
}
