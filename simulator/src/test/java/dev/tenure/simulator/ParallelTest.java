package dev.tenure.simulator;

import static dev.tenure.simulator.Lessons.KB;
import static dev.tenure.simulator.Lessons.MB;
import static dev.tenure.simulator.Lessons.kinds;
import static dev.tenure.simulator.Lessons.last;
import static dev.tenure.simulator.Lessons.rules;
import static dev.tenure.simulator.Lessons.run;
import static dev.tenure.simulator.SimulatedCollection.Kind.FULL;
import static dev.tenure.simulator.SimulatedCollection.Kind.YOUNG;
import static dev.tenure.simulator.trace.Trace.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import org.junit.jupiter.api.Test;

class ParallelTest {
    /** Eden 30 MB, survivors 5 MB, old 60 MB. */
    private static final String H100 = "-XX:+UseParallelGC -Xms100m -Xmx100m -Xmn40m";

    @Test
    void theThresholdFallsToOneWhileThereIsNoFullCollection() {
        Simulation run = run(H100, Trace.builder().smallObjects(500 * KB, NEVER).garbage(500 * MB));

        assertThat(run.collections())
                .extracting(SimulatedCollection::threshold)
                .startsWith(7, 7, 7, 7, 7, 6, 5, 4, 3, 2, 1, 1);
        // At the seventh collection the objects are 6 old and the threshold is 5.
        assertThat(run.collections().get(6).promotions())
                .containsExactly(new Promotion(0, PromotionRule.DYNAMIC_THRESHOLD, 500 * KB));
    }

    @Test
    void withoutAdaptiveSizingNothingMoves() {
        Simulation run = run(
                H100 + " -XX:-UseAdaptiveSizePolicy",
                Trace.builder().smallObjects(500 * KB, NEVER).garbage(16 * 30 * MB));

        assertThat(run.totals().youngCollections()).isEqualTo(16);
        assertThat(last(run).promotions()).containsExactly(new Promotion(0, PromotionRule.AGE_THRESHOLD, 500 * KB));
    }

    @Test
    void edenDoublesAtEverySecondCollectionOfAYoungJvm() {
        // As logged by JDK 17: eden can grow only while the upper survivor is the occupied one.
        Simulation run =
                run("-XX:+UseParallelGC -Xms64m -Xmx384m", Trace.builder().smallObjects(200 * MB, 2 * MB));

        assertThat(run.collections())
                .extracting(collection -> collection.before().edenCapacity() / MB)
                .startsWith(16L, 16L, 32L, 32L, 64L);
    }

    @Test
    void halfOfEdenGoesToOldIfItDoesNotFit() {
        Simulation run = run(H100, Trace.builder().garbage(20 * MB).array(15 * MB, NEVER));

        assertThat(run.totals()).isEqualTo(new Totals(0, 0, 0, 0, 15 * MB, 0, false));
    }

    @Test
    void aYoungCollectionPrecedesSystemGcUntilJdk21() {
        TraceBuilder trace = Trace.builder().garbage(MB).systemGc();

        assertThat(kinds(run(H100, 21, trace))).containsExactly(YOUNG, FULL);
        assertThat(kinds(run(H100, 25, trace))).containsExactly(FULL);
    }

    @Test
    void aGrowingHeapCostsFullCollectionsUntilJdk17() {
        String flags = "-XX:+UseParallelGC -Xms8m -Xmx512m";
        TraceBuilder trace = Trace.builder().smallObjects(90 * MB, NEVER);

        // Real JVMs: 6 or 7, and 0.
        assertThat(run(flags, 17, trace).totals().fullCollections()).isBetween(4L, 8L);
        assertThat(run(flags, 21, trace).totals().fullCollections()).isZero();
        assertThat(rules(run(flags, 11, trace))).contains(Rule.ERGONOMICS_FULL);
    }
}
