package dev.tenure.analysis.trace;

import static dev.tenure.analysis.RunBuilder.EDEN;
import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.RunBuilder;
import dev.tenure.recording.event.Death;
import dev.tenure.recording.event.Inspection;
import dev.tenure.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each of six edens begins with a humongous array and its 16 MB of rows, and all the rows are promoted. */
class HoldersTest {
    private enum Marking {
        NONE,
        FINDS_ALL_DEAD,
        FINDS_ONLY_THE_ARRAYS_DEAD
    }

    private static Traces traces(Marking marking) {
        RunBuilder run = new RunBuilder();
        List<Integer> arrays = new ArrayList<>();
        List<Integer> rows = new ArrayList<>();
        for (int eden = 0; eden < 6; eden++) {
            arrays.add(run.allocateHumongous("list", MB));
            List<Integer> batch = allocate(run, "row", 16);
            List<Integer> garbage = allocate(run, "drop", 83);
            run.young(16 * MB, 0);
            batch.forEach(sample -> run.promoted(sample, 0));
            garbage.forEach(run::died);
            rows.addAll(batch);
        }
        run.young(0, 0);
        if (marking != Marking.NONE) {
            arrays.forEach(sample -> run.add(new Death(sample, 0, 7)));
            rows.stream()
                    .filter(sample -> marking == Marking.FINDS_ALL_DEAD)
                    .forEach(sample -> run.add(new Death(sample, 0, 7)));
            run.add(new Inspection(Inspection.Scope.MARKING, 7, 6));
        }
        return new Traces(run.end(), false);
    }

    private static List<Integer> allocate(RunBuilder run, String method, int megabytes) {
        return IntStream.range(0, 4 * megabytes)
                .mapToObj(i -> run.allocate(method, MB / 4))
                .toList();
    }

    /** Just before the sixth collection, which found the last batch alive and could not judge the others. */
    private static long live(Trace trace) {
        return trace.liveBytes(6 * EDEN - MB);
    }

    @Test
    void rowsThatAMarkingFindsDeadWithTheirArrayDiedWhenItDid() {
        Trace trace = traces(Marking.FINDS_ALL_DEAD).draw(0);

        assertThat(live(trace)).isLessThan(20 * MB);
        assertThat(trace.samples().holderSize(1)).isEqualTo(MB);
        assertThat(trace.samples().deaths()[1]).isEqualTo(trace.samples().deaths()[0]);
    }

    @Test
    void rowsThatOutliveTheArrayWereNotHeldByIt() {
        Trace trace = traces(Marking.FINDS_ONLY_THE_ARRAYS_DEAD).draw(0);

        assertThat(live(trace)).isGreaterThan(90 * MB);
        assertThat(trace.samples().holderSize(1)).isZero();
    }

    @Test
    void withoutAMarkingOnlyTheRangeAllowsForIt() {
        Traces traces = traces(Marking.NONE);

        assertThat(traces.draw(0).samples().holderSize(1)).isZero();
        assertThat(LongStream.range(0, 4)
                        .map(seed -> traces.resample(seed).samples().holderSize(1)))
                .contains(0L, MB);
    }
}
