package dev.tenure.analysis;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.run.SampleTable;
import dev.tenure.recording.event.Promotion;
import dev.tenure.recording.event.Sampling;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Version1Test {
    /** The site's other objects all died before their first collection, so these had nearly all died too. */
    @Test
    void promotionsThatAReferenceMayHaveDraggedAreMostlyDropped() {
        assertThat(promoted(dragged(new RunBuilder()))).isLessThan(25);
    }

    @Test
    void aLaterVersionIsTakenAtItsWord() {
        assertThat(promoted(dragged(new RunBuilder().add(new Sampling(Sampling.Source.JVM)))))
                .isEqualTo(50);
    }

    private static SampleTable dragged(RunBuilder run) {
        for (int i = 0; i < 1_000; i++) {
            run.allocate("brief", MB / 10);
        }
        run.young(5 * MB, 15);
        for (int sample = 0; sample < 1_000; sample++) {
            if (sample % 20 == 0) {
                run.add(new Promotion(sample, 1, Promotion.Route.COPIED, 0, /* aliveAt= */ 0));
            } else {
                run.died(sample);
            }
        }
        return run.end().recording().samples();
    }

    private static long promoted(SampleTable samples) {
        return IntStream.range(0, samples.count())
                .filter(sample -> samples.route(sample) != null)
                .count();
    }
}
