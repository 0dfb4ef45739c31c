package dev.tenure.analysis;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.RecordingLoader;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Sampling;
import org.junit.jupiter.api.Test;

class RecordedRunTest {
    @Test
    void aHiddenPromotionIsRevealedInACopy() {
        RunBuilder builder = new RunBuilder().add(new Sampling(Sampling.Source.JVM));
        int sample = builder.allocate("kept", 4 * MB);
        builder.young(4 * MB, 15).full(4 * MB).add(new Promotion(sample, 2, Promotion.Route.COMPACTED, 0, 2));
        Recording loaded = builder.recording();

        RecordedRun run = RecordedRun.of(loaded);

        assertThat(run.recording().samples().route(sample)).isEqualTo(Promotion.Route.COPIED);
        assertThat(run.history().promotingCollection(sample)).isEqualTo(1);
        assertThat(loaded.samples().route(sample)).isEqualTo(Promotion.Route.COMPACTED);
        assertThat(loaded.samples().promotedAt(sample)).isEqualTo(2);
    }

    @Test
    void versionOneIsMigratedInACopy() {
        RunBuilder builder = new RunBuilder();
        int array = builder.allocateHumongous("table", 8 * MB);
        Recording loaded = builder.full(8 * MB).recording();

        assertThat(RecordedRun.of(loaded).recording().samples().isUnfollowed(array))
                .isTrue();
        assertThat(loaded.samples().isUnfollowed(array)).isFalse();
        assertThat(loaded.samples().aliveAt(array)).isEqualTo(1);
    }

    @Test
    void aRecordingThatNeedsNoCorrectionIsNotCopied() {
        RunBuilder builder = new RunBuilder().add(new Sampling(Sampling.Source.JVM));
        int sample = builder.allocate("kept", MB);
        Recording loaded = builder.young(MB, 15).promoted(sample, 0).recording();

        assertThat(RecordedRun.of(loaded).recording()).isSameAs(loaded);
    }

    @Test
    void aLoaderTakesNoEventAfterItHasGivenItsRecording() {
        Recording source = new RunBuilder().recording();
        RecordingLoader loader = new RecordingLoader("again");
        loader.accept(source.start());
        loader.accept(source.firstUsage());
        assertThat(loader.recording().usages()).hasSize(1);

        assertThatIllegalStateException().isThrownBy(() -> loader.accept(source.firstUsage()));
    }
}
