package dev.tenure.analysis.predict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class SweepResultTest {
    private static final Sweep SWEEP = new Sweep(List.of("-Xmn16m", "-Xmn48m", "-Xmn60m", "-Xmn128m"));

    @Test
    void theBestPointNeitherRisksMemoryNorHasItsYoungCut() {
        SweepResult result = SweepResult.of(
                SWEEP, List.of(at(0, 400, false), at(1, 300, false), at(2, 200, true), at(3, 100, false)));

        assertThat(result.best()).isEqualTo(result.points().get(1));
        assertThat(result.points())
                .filteredOn(SweepResult.Point::risksOutOfMemory)
                .extracting(SweepResult.Point::flag)
                .containsExactly("-Xmn60m");
    }

    @Test
    void thereIsNoBestPointIfNoneFits() {
        assertThat(SweepResult.of(
                                SWEEP, List.of(at(0, 400, true), at(1, 300, true), at(2, 200, true), at(3, 100, false)))
                        .best())
                .isNull();
    }

    private static Prediction at(int point, double pauseMillis, boolean mayRunOut) {
        Flags flags = Flags.of("-XX:+UseSerialGC", "-Xmx64m", SWEEP.words().get(point));
        Totals totals = new Totals(10, 0, 0, 0, 0, pauseMillis, false);
        Totals high = new Totals(10, 0, 0, 0, 0, pauseMillis, mayRunOut);
        return new Prediction(
                Settings.of(flags, 17, new Machine(8L << 30, 2)), totals, totals, high, 1, 0.1, 1, List.of());
    }
}
