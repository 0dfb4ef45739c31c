package dev.tenure.analysis.predict;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.RunBuilder;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.flags.Collector;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PredictorTest {
    private static final Predictor LEAKING = new Predictor(run(true));

    /** Ten edens of 100 MB. A tenth of each is kept and promoted; a last full collection may show that it is live. */
    private static RecordedRun run(boolean withFull) {
        RunBuilder run = new RunBuilder();
        for (int eden = 0; eden < 10; eden++) {
            List<Integer> kept = new ArrayList<>();
            List<Integer> garbage = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                kept.add(run.allocate("keep", MB / 10));
                garbage.add(run.allocate(i % 2 == 0 ? "drop" : "lambda$drop$0", 9 * MB / 10));
            }
            if (withFull && eden == 9) {
                run.full(100 * MB);
            } else {
                run.young(10 * MB, 0);
                kept.forEach(sample -> run.promoted(sample, 0));
            }
            garbage.forEach(run::died);
        }
        return run.end();
    }

    private static Settings serial(String flags) {
        return LEAKING.recorded().with(Flags.of(flags.split(" ")));
    }

    @Test
    void halfTheEdenMeansTwiceTheCollections() {
        // An eden of 48 MB fills 20 times in 1,000 MB, and all that was kept by then is promoted.
        WhatIf answer = WhatIf.of(LEAKING, serial("-Xms300m -Xmx300m -Xmn60m -XX:MaxTenuringThreshold=0"), List.of());

        assertThat(answer.prediction().predicted().youngCollections()).isEqualTo(20);
        assertThat(answer.prediction().predicted().promotedBytes()).isCloseTo(96 * MB, withinPercentage(5));
        assertThat(answer.shifts().get(0).line().method()).isEqualTo("keep");
        assertThat(answer.shifts().get(0).predictedRule()).isEqualTo(PromotionRule.AGE_THRESHOLD);
        assertThat(answer.caveats().liveSetGrowing()).isTrue();
        assertThat(answer.caveats().growthInDoubt()).isFalse();
    }

    @Test
    void leavingASiteOutTakesItsBytesOffTheClock() {
        Settings settings = serial("-Xms300m -Xmx300m -Xmn60m");

        assertThat(WhatIf.of(LEAKING, settings, List.of("App.drop"))
                        .prediction()
                        .predicted()
                        .youngCollections())
                .isEqualTo(2);
        assertThat(WhatIf.of(LEAKING, settings, List.of("app.App.keep:7"))
                        .prediction()
                        .predicted()
                        .promotedBytes())
                .isLessThan(MB);
    }

    @Test
    void suggestsACensusOnlyWhenOldDeathsWereNotSeen() {
        Settings tight = serial("-Xms80m -Xmx80m");
        WhatIf seen = WhatIf.of(LEAKING, tight, List.of());
        WhatIf unseen = WhatIf.of(new Predictor(run(false)), tight, List.of());

        assertThat(seen.prediction().low().outOfMemory()).isTrue();
        assertThat(seen.prediction().reached()).isBetween(0.65, 0.8);
        assertThat(seen.caveats().censusWouldHelp()).isFalse();
        assertThat(unseen.prediction().low().outOfMemory()).isFalse();
        assertThat(unseen.prediction().high().outOfMemory()).isTrue();
        assertThat(unseen.caveats().censusWouldHelp()).isTrue();
    }

    @Test
    void whatWasNeverSeenToDieMakesNeitherAnErrorNorGrowthCertain() {
        WhatIf unseen = WhatIf.of(new Predictor(run(false)), serial("-Xms36m -Xmx36m"), List.of());

        assertThat(unseen.prediction().predicted().outOfMemory()).isTrue();
        assertThat(unseen.prediction().low().outOfMemory()).isFalse();
        assertThat(unseen.caveats().liveSetGrowing()).isTrue();
        assertThat(unseen.caveats().growthInDoubt()).isTrue();
    }

    @Test
    void unevenSurvivalWidensTheRangeOfPromotion() {
        Settings settings = serial("-Xms900m -Xmx900m -Xmn125m -XX:MaxTenuringThreshold=0");
        Prediction even =
                new Predictor(catching(4, 4)).predict(List.of(settings)).get(0);
        Prediction uneven =
                new Predictor(catching(0, 8)).predict(List.of(settings)).get(0);

        assertThat((double) even.high().promotedBytes() / even.predicted().promotedBytes())
                .isLessThan(1.3);
        assertThat((double) uneven.high().promotedBytes() / uneven.predicted().promotedBytes())
                .isGreaterThan(1.5);
    }

    /** Collections catch the last so many percent of eden alive, in turn, and the next finds those dead. */
    private static RecordedRun catching(int... percents) {
        RunBuilder run = new RunBuilder();
        List<Integer> caught = List.of();
        for (int eden = 0; eden < 12; eden++) {
            List<Integer> born = new ArrayList<>();
            for (int i = 0; i < 500; i++) {
                born.add(run.allocate("batch", MB / 5));
            }
            int dead = 500 - 5 * percents[eden % percents.length];
            run.young(0, 15);
            caught.forEach(run::died);
            born.subList(0, dead).forEach(run::died);
            caught = born.subList(dead, 500);
        }
        return run.end();
    }

    @Test
    void theSmallestHeapIsALittleAboveTheLiveSet() {
        Tuning tuning = Tuning.of(LEAKING, LEAKING.recorded(), Goal.MIN_HEAP, 1024 * MB, List.of(Collector.SERIAL));

        assertThat(tuning.met()).isTrue();
        assertThat(tuning.candidates().get(0).settings().sizes().maxHeap()).isBetween(115 * MB, 170 * MB);
    }

    @Test
    void noFlagsMakeAHeapHoldMoreThanItsSize() {
        assertThatThrownBy(
                        () -> Tuning.of(LEAKING, LEAKING.recorded(), Goal.THROUGHPUT, 64 * MB, List.of(Collector.G1)))
                .hasMessageContaining("Raise --max-heap");
    }

    @Test
    void refusesARecordingThatShowsTooLittle() {
        RunBuilder few = new RunBuilder();
        int sample = few.allocate("drop", MB);

        assertThatThrownBy(() -> new Predictor(new RunBuilder().end()))
                .isInstanceOf(AnalysisException.class)
                .hasMessageContaining("no collection");
        assertThatThrownBy(() -> new Predictor(few.young(0, 15).died(sample).end()))
                .hasMessageContaining("a prediction needs 100");
    }

    @Test
    void aSweepTakesARangeOrAList() {
        assertThat(Sweep.parse("-Xmn=32m..512m").words())
                .startsWith("-Xmn32m", "-Xmn45m", "-Xmn64m")
                .endsWith("-Xmn512m");
        assertThat(Sweep.parse("-XX:SurvivorRatio=2..5").words()).hasSize(4).endsWith("-XX:SurvivorRatio=5");
        assertThat(Sweep.parse("-Xmx1g,2g").words()).containsExactly("-Xmx1g", "-Xmx2g");
    }
}
