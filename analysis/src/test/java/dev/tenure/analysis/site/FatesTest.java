package dev.tenure.analysis.site;

import static dev.tenure.analysis.RunBuilder.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tenure.analysis.RunBuilder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FatesTest {
    @Test
    void whatAnEarlyFullCollectionFoundAliveStillCountsButWithAWiderRange() {
        Estimate known = liveAfter(0);
        Estimate guessed = liveAfter(40);

        assertThat(known.bytes()).isEqualTo(8 * MB);
        assertThat(guessed.bytes()).isCloseTo(8 * MB, withinPercentage(2));
        assertThat(guessed.margin()).isGreaterThan(2 * known.margin());
    }

    /** Of 8 MB that are promoted at once and outlive a full collection, which so many young ones follow. */
    private static Estimate liveAfter(int youngCollections) {
        RunBuilder run = new RunBuilder();
        int[] kept =
                IntStream.range(0, 256).map(i -> run.allocate("keep", MB / 32)).toArray();
        run.young(8 * MB, 15);
        IntStream.of(kept).forEach(sample -> run.promoted(sample, 0));
        run.full(8 * MB);
        for (int i = 0; i < youngCollections; i++) {
            run.young(0, 15);
        }
        return new Fates(run.end()).tally(kept).live();
    }
}
