package dev.tenure.cli.predict;

import dev.tenure.analysis.predict.Caveats;
import dev.tenure.analysis.predict.Prediction;
import dev.tenure.analysis.predict.RealRun;
import dev.tenure.analysis.predict.Shift;
import dev.tenure.analysis.predict.Sweep;
import dev.tenure.analysis.predict.WhatIf;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Totals;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.HeapSizes;
import dev.tenure.simulator.flags.Settings;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code whatif}. */
record WhatIfJson(
        Totals predicted,
        Totals low,
        Totals high,
        Totals measured,
        Totals model,
        @Nullable RealRun real,
        Collector collector,
        int jdk,
        List<String> flags,
        List<String> ignoredFlags,
        HeapSizes sizes,
        double longestPauseMillis,
        double pauseShare,
        long allocatedBytes,
        long predictedAllocatedBytes,
        List<Line> lines,
        Caveats caveats) {

    record Line(
            String line,
            long nowBytes,
            @Nullable PromotionRule nowRule,
            long predictedBytes,
            @Nullable PromotionRule predictedRule) {
        static Line of(Shift shift) {
            return new Line(
                    shift.line().toString(),
                    shift.nowBytes(),
                    shift.nowRule(),
                    shift.predictedBytes(),
                    shift.predictedRule());
        }
    }

    record Swept(List<Point> sweep) {}

    record Point(String flag, List<String> flags, Totals predicted, Totals low, Totals high) {
        static Point of(String flag, Prediction point) {
            return new Point(flag, point.settings().flags().words(), point.predicted(), point.low(), point.high());
        }
    }

    static WhatIfJson of(WhatIf answer, @Nullable RealRun real) {
        Prediction prediction = answer.prediction();
        Settings settings = prediction.settings();
        return new WhatIfJson(
                prediction.predicted(),
                prediction.low(),
                prediction.high(),
                answer.measured(),
                answer.now().predicted(),
                real,
                settings.collector(),
                settings.jdk(),
                settings.flags().words(),
                settings.unmodelledFlags(),
                settings.sizes(),
                prediction.longestPauseMillis(),
                prediction.pauseShare(),
                answer.allocatedNow(),
                answer.allocatedThen(),
                answer.shifts().stream().map(Line::of).toList(),
                answer.caveats());
    }

    static Swept ofSweep(Sweep sweep, List<Prediction> points) {
        return new Swept(IntStream.range(0, points.size())
                .mapToObj(i -> Point.of(sweep.words().get(i), points.get(i)))
                .toList());
    }
}
