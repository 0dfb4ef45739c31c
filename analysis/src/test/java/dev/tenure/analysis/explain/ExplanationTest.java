package dev.tenure.analysis.explain;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.RunBuilder;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.SampleFilter;
import dev.tenure.analysis.site.Sites;
import dev.tenure.recording.RecordingException;
import dev.tenure.recording.event.Promotion;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    private final RunBuilder run = new RunBuilder();

    @Test
    void theRuleComesFromTheAgeAndTheThresholdThatWasApplied() {
        int early = run.allocate("cache", 3 * MB);
        run.young(0, 1);
        int overflowing = run.allocate("burst", 2 * MB);
        // The second collection applies the threshold 1 that the first left: age 1 reaches it, age 0 does not.
        run.young(5 * MB, 15).promoted(early, 1).promoted(overflowing, 0);

        Explanation explanation = Explanation.of(run.end());

        assertThat(explanation.measured().promotedBytes()).isEqualTo(5 * MB);
        assertThat(explanation.lines())
                .extracting(line -> line.caller() + " " + line.tally().mainRule() + " "
                        + line.tally().promoted().bytes() / MB)
                .containsExactly("app.App.cache:7 dynamic-threshold 3", "app.App.burst:7 survivor-overflow 2");
        assertThat(explanation.sites().ranked().get(0).key().frame()).hasToString("java.util.Arrays.copyOf:1");
    }

    @Test
    void anObjectThatOnlyOurReferenceKeptAliveHardlyCounts() {
        int[] samples = IntStream.range(0, 200)
                .map(i -> run.allocate("temporary", MB / 2))
                .toArray();
        run.young(0, 15).add(new Promotion(samples[100], 1, Promotion.Route.COPIED, 0, 0));
        Arrays.stream(samples).filter(sample -> sample != samples[100]).forEach(run::died);

        assertThat(Explanation.of(run.end()).sites().total().promoted().bytes()).isLessThan(MB / 20);
    }

    @Test
    void whatAYoungCollectionPromotedJustBeforeAFullOneIsNotCompaction() {
        int[] samples =
                IntStream.range(0, 10).map(i -> run.allocate("cache", MB)).toArray();
        run.young(7 * MB, 15).full(10 * MB);
        Arrays.stream(samples).forEach(sample -> run.add(new Promotion(sample, 2, Promotion.Route.COMPACTED, 0, 2)));

        Explanation explanation = Explanation.of(run.end());

        assertThat(explanation.sites().total().promoted().bytes()).isEqualTo(7 * MB);
        assertThat(explanation.measured().directToOldBytes()).isEqualTo(3 * MB);
    }

    @Test
    void whereOldWasNeverCollectedAllThatGotThereCountsAsLive() {
        int sample = run.allocate("table", 20 * MB);
        run.young(20 * MB, 15).promoted(sample, 0).young(0, 15).young(0, 15);

        assertThat(Explanation.of(run.end()).sites().total().live().bytes()).isEqualTo(20 * MB);
    }

    @Test
    void aLostNotificationIsCountedAndMarked() {
        run.young(MB, 15).lostYoung().young(MB, 15).full(0);

        Explanation explanation = Explanation.of(run.end());

        assertThat(explanation.measured().youngCollections()).isEqualTo(3);
        assertThat(explanation.measured().fullCollections()).isOne();
        assertThat(explanation.coverage().missingCollections()).isOne();
        assertThatThrownBy(() -> CollectionWalk.of(explanation.run(), 2)).hasMessageContaining("was lost");
    }

    @Test
    void aRecordingWithoutItsEndIsCutShort() {
        run.young(0, 15);
        assertThat(Explanation.of(run.cutShort()).coverage().cutShort()).isTrue();
        assertThat(Explanation.of(run.end()).coverage().cutShort()).isFalse();
    }

    @Test
    void eventsThatContradictOneAnotherAreCorruption() {
        run.young(0, 15).died(5);
        assertThatThrownBy(run::end).isInstanceOf(RecordingException.class).hasMessageContaining("corrupt");
    }

    @Test
    void filtersChooseByPackageThreadAndTime() {
        run.allocate("first", MB);
        run.young(0, 15).allocate("second", 2 * MB);
        RecordedRun recorded = run.end();
        ToLongFunction<SampleFilter> passing = filter -> Sites.of(recorded, Measure.ALLOCATED, filter)
                        .total()
                        .allocated()
                        .bytes()
                / MB;

        assertThat(passing.applyAsLong(new SampleFilter(List.of("app"), List.of("ma*"), null, null)))
                .isEqualTo(3);
        assertThat(passing.applyAsLong(new SampleFilter(List.of("ap"), List.of(), null, null)))
                .isZero();
        assertThat(passing.applyAsLong(new SampleFilter(List.of(), List.of("m.in"), null, null)))
                .isZero();
        assertThat(passing.applyAsLong(new SampleFilter(List.of(), List.of(), Duration.ofSeconds(1), null)))
                .isEqualTo(2);
        assertThat(passing.applyAsLong(new SampleFilter(List.of(), List.of(), null, Duration.ofSeconds(1))))
                .isOne();
    }
}
