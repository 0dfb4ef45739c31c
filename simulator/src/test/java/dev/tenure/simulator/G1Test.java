package dev.tenure.simulator;

import static dev.tenure.simulator.Lessons.KB;
import static dev.tenure.simulator.Lessons.MB;
import static dev.tenure.simulator.Lessons.kinds;
import static dev.tenure.simulator.Lessons.last;
import static dev.tenure.simulator.Lessons.rules;
import static dev.tenure.simulator.Lessons.run;
import static dev.tenure.simulator.SimulatedCollection.Kind.CONCURRENT;
import static dev.tenure.simulator.SimulatedCollection.Kind.FULL;
import static dev.tenure.simulator.SimulatedCollection.Kind.MIXED;
import static dev.tenure.simulator.SimulatedCollection.Kind.YOUNG;
import static dev.tenure.simulator.trace.Trace.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import org.junit.jupiter.api.Test;

class G1Test {
    /** 100 regions of 1 MB. */
    private static final String H100 = "-XX:+UseG1GC -Xms100m -Xmx100m";

    @Test
    void youngGrowsFromFiveToSixtyPercentWhenNothingSurvives() {
        Simulation run = run(H100, Trace.builder().garbage(1000 * MB));

        assertThat(run.collections().get(0).before().edenUsed()).isBetween(5 * MB, 8 * MB);
        assertThat(last(run).before().edenUsed()).isEqualTo(60 * MB);
    }

    @Test
    void aShortPauseGoalKeepsEdenSmall() {
        TraceBuilder trace = Trace.builder().smallObjects(600 * MB, 30 * MB);
        String heap = "-XX:+UseG1GC -Xms400m -Xmx400m";

        assertThat(run(heap + " -XX:MaxGCPauseMillis=5", trace).totals().youngCollections())
                .isGreaterThan(3 * run(heap, trace).totals().youngCollections() / 2);
    }

    @Test
    void survivorsGetAnEighthOfYoung() {
        // 16 regions of young allow 2 of survivors, so 3 of 5 live MB overflow.
        Simulation run = run(
                H100 + " -Xmn16m", Trace.builder().smallObjects(5 * MB, NEVER).garbage(12 * MB));

        // The workers' buffers waste a twentieth more.
        assertThat(run.promotions())
                .containsExactly(
                        new Promotion(0, PromotionRule.SURVIVOR_OVERFLOW, 3 * MB),
                        new Promotion(Trace.UNKNOWN_SITE, PromotionRule.SURVIVOR_OVERFLOW, 3 * MB / 20));
    }

    @Test
    void overHalfARegionIsHumongous() {
        Simulation run =
                run(H100, Trace.builder().array(512 * KB, NEVER).site(1).array(512 * KB + 16, NEVER));

        assertThat(run.promotions()).containsExactly(new Promotion(1, PromotionRule.HUMONGOUS, 512 * KB + 16));
    }

    @Test
    void aYoungPauseFreesOnlyPrimitiveHumongousArrays() {
        Simulation run =
                run(H100, Trace.builder().array(8 * MB, 0).object(4 * MB, 0).garbage(10 * MB));

        assertThat(run.collections().get(0).rules()).contains(Rule.EAGER_RECLAIM);
        assertThat(run.collections().get(0).after().oldUsed()).isEqualTo(4 * MB);
    }

    @Test
    void aDeadHumongousArrayHoldsItsElementsUntilMarking() {
        String flags = H100 + " -Xmn20m -XX:MaxTenuringThreshold=0 -XX:+ExplicitGCInvokesConcurrent";
        TraceBuilder trace = Trace.builder().list(MB, 4 * MB, 0).garbage(20 * MB);

        assertThat(run(flags, trace).promotions()).contains(new Promotion(0, PromotionRule.AGE_THRESHOLD, 4 * MB));
        assertThat(run(flags + " -XX:G1HeapRegionSize=4m", trace).totals().promotedBytes())
                .isZero();
        assertThat(run(flags.replace("G1GC", "SerialGC"), trace).totals().promotedBytes())
                .isZero();
    }

    @Test
    void markingLetsGoOfWhatADeadArrayHeldInSurvivorSpace() {
        TraceBuilder trace =
                Trace.builder().bytesPerMilli(50 * KB).list(MB, MB, 0).garbage(MB);
        Simulation run = run(
                H100 + " -Xmn40m -XX:+ExplicitGCInvokesConcurrent",
                trace.systemGc().garbage(50 * MB));

        assertThat(run.collections().get(0).after().survivorUsed()).isEqualTo(MB);
        assertThat(last(run).after().used()).isZero();
    }

    @Test
    void markingStartsAboveFortyFivePercentAndMixedPausesFollow() {
        TraceBuilder trace = Trace.builder().bytesPerMilli(50 * KB);
        for (int i = 0; i < 500; i++) {
            trace.smallObjects(32 * KB, NEVER).smallObjects(96 * KB, 100 * MB).garbage(MB);
        }

        Simulation run = run(H100 + " -Xmn10m -XX:MaxTenuringThreshold=0", trace);

        SimulatedCollection start = run.collections().stream()
                .filter(collection -> collection.rules().contains(Rule.MARKING_START))
                .findFirst()
                .orElseThrow();
        assertThat(start.before().oldUsed()).isBetween(45 * MB, 47 * MB);
        assertThat(kinds(run))
                .containsSubsequence(CONCURRENT, CONCURRENT, YOUNG, MIXED)
                .doesNotContain(FULL);
    }

    @Test
    void tooMuchLiveDataEndsInEvacuationFailureFullCollectionAndTheError() {
        Simulation run = run(H100 + " -Xmn40m", 21, Trace.builder().smallObjects(120 * MB, NEVER));

        assertThat(rules(run)).contains(Rule.EVACUATION_FAILURE);
        assertThat(last(run).kind()).isEqualTo(FULL);
        assertThat(run.totals().outOfMemory()).isTrue();
        assertThat(run.reached()).isBetween(95 * MB, 100 * MB);
    }

    @Test
    void theHeapGrowsWithoutAFullCollection() {
        Simulation run = run("-XX:+UseG1GC -Xms8m -Xmx512m", Trace.builder().smallObjects(90 * MB, NEVER));

        assertThat(run.totals().fullCollections()).isZero();
        assertThat(rules(run)).contains(Rule.HEAP_RESIZE);
    }

    @Test
    void systemGcCanBeConcurrent() {
        TraceBuilder trace = Trace.builder().garbage(MB).systemGc();

        assertThat(kinds(run(H100, trace))).containsExactly(FULL);
        assertThat(run(H100 + " -XX:+ExplicitGCInvokesConcurrent", trace).totals())
                .extracting(Totals::youngCollections, Totals::fullCollections, Totals::concurrentCycles)
                .containsExactly(1L, 0L, 1L);
    }
}
