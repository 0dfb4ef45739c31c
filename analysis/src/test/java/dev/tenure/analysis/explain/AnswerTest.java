package dev.tenure.analysis.explain;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.RunBuilder;
import dev.tenure.analysis.explain.CollectionFlow.Share;
import dev.tenure.simulator.PromotionRule;
import org.junit.jupiter.api.Test;

class AnswerTest {
    @Test
    void aRunWithoutPromotedSamplesSaysWhy() {
        assertThat(answer(new RunBuilder())).isEqualTo(new Answer.NoCollection());
        assertThat(answer(new RunBuilder().young(0, 15))).isEqualTo(new Answer.NothingPromoted(1));
        assertThat(answer(new RunBuilder().young(MB, 15))).isEqualTo(new Answer.NoSamplePromoted(1, MB));
    }

    /** 30 of the 40 samples are of one line. */
    @Test
    void theLargestLineGetsItsShareOfPromotion() {
        assertThat(answer(promoting(40 * MB))).isInstanceOfSatisfying(Answer.MainSource.class, source -> {
            assertThat(source.line().caller().method()).isEqualTo("large");
            assertThat(source.share()).isEqualTo(0.75);
            assertThat(source.ofPromotion()).isTrue();
            assertThat(source.shortfall()).isNull();
        });
    }

    @Test
    void samplesThatExplainUnderHalfAreAShortfall() {
        assertThat(answer(promoting(160 * MB)))
                .isInstanceOfSatisfying(
                        Answer.MainSource.class,
                        source -> assertThat(source.shortfall()).isEqualTo(new Answer.Shortfall(40 * MB, 160 * MB)));
    }

    /** The JVM measured twice what the samples weigh, so 30 MB and 10 MB become 60 MB and 20 MB. */
    @Test
    void aCollectionsMeasuredPromotionIsSharedOutAmongTheLines() {
        Share share = CollectionFlow.notable(promoting(80 * MB).end(), 2)
                .get(0)
                .shares()
                .get(0);
        assertThat(share.rule()).isEqualTo(PromotionRule.SURVIVOR_OVERFLOW);
        assertThat(share.bytes()).isEqualTo(80 * MB);
        assertThat(share.sources()).extracting(CollectionFlow.Source::bytes).containsExactly(60 * MB, 20 * MB);
    }

    private static RunBuilder promoting(long measured) {
        RunBuilder run = new RunBuilder();
        for (int sample = 0; sample < 40; sample++) {
            run.allocate(sample < 30 ? "large" : "small", MB);
        }
        run.young(measured, 15);
        for (int sample = 0; sample < 40; sample++) {
            run.promoted(sample, 0);
        }
        return run;
    }

    private static Answer answer(RunBuilder run) {
        return Explanation.of(run.end()).answer();
    }
}
