package dev.tenure.simulator;

import static dev.tenure.simulator.Lessons.KB;
import static dev.tenure.simulator.Lessons.MB;
import static dev.tenure.simulator.Lessons.kinds;
import static dev.tenure.simulator.Lessons.last;
import static dev.tenure.simulator.Lessons.run;
import static dev.tenure.simulator.SimulatedCollection.Kind.FULL;
import static dev.tenure.simulator.SimulatedCollection.Kind.YOUNG;
import static dev.tenure.simulator.trace.Trace.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.SimulatedCollection.Trigger;
import dev.tenure.simulator.trace.Curve;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import org.junit.jupiter.api.Test;

class SerialTest {
    /** Eden 8 MB, survivors 1 MB, old 10 MB. */
    private static final String H20 = "-XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m";

    /** Eden 32 MB, survivors 4 MB, old 60 MB. */
    private static final String H100 = "-XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m";

    @Test
    void promotesAtTheSixteenthCollection() {
        // 500 KB and 16 edens of garbage fill eden 16 times.
        Simulation run = run(H100, Trace.builder().smallObjects(500 * KB, NEVER).garbage(16 * 32 * MB));

        assertThat(run.totals().youngCollections()).isEqualTo(16);
        assertThat(run.collections().get(14).ageTable()).hasSize(15).endsWith(500 * KB);
        assertThat(last(run).promotions()).containsExactly(new Promotion(0, PromotionRule.AGE_THRESHOLD, 500 * KB));
    }

    @Test
    void aSurvivorSpaceOverHalfFullLowersTheThreshold() {
        Simulation run =
                run(H100, Trace.builder().smallObjects(2300 * KB, NEVER).garbage(64 * MB));

        assertThat(run.collections()).extracting(SimulatedCollection::threshold).containsExactly(15, 1);
        assertThat(run.promotions()).containsExactly(new Promotion(0, PromotionRule.DYNAMIC_THRESHOLD, 2300 * KB));
    }

    @Test
    void overflowSplitsSmallObjectsButNotAnArray() {
        Simulation pieces =
                run(H100, Trace.builder().smallObjects(6 * MB, NEVER).garbage(32 * MB));
        Simulation array = run(H100, Trace.builder().array(6 * MB, NEVER).garbage(32 * MB));

        assertThat(pieces.promotions()).containsExactly(new Promotion(0, PromotionRule.SURVIVOR_OVERFLOW, 2 * MB));
        assertThat(array.promotions()).containsExactly(new Promotion(0, PromotionRule.SURVIVOR_OVERFLOW, 6 * MB));
    }

    @Test
    void sevenAndSevenAndOneMegabytesFitInTwenty() {
        // The second array promotes the first. The third misses eden, and old's 3 MB are less than the 7 expected.
        TraceBuilder trace = Trace.builder()
                .array(7 * MB + 16, NEVER)
                .array(7 * MB + 16, NEVER)
                .array(MB + 16, NEVER);

        assertThat(kinds(run(H20, trace))).containsExactly(YOUNG, YOUNG, FULL);
        assertThat(kinds(run(H20, 25, trace))).containsExactly(YOUNG, FULL);
        assertThat(run(H20, trace).totals().outOfMemory()).isFalse();
        assertThat(last(run(H20, trace)).rules()).contains(Rule.YOUNG_GUARANTEE);
    }

    @Test
    void anObjectLargerThanEdenGoesToOldAndASecondFails() {
        TraceBuilder trace = Trace.builder().array(8 * MB + 16, NEVER);
        assertThat(run(H20, trace).totals()).isEqualTo(new Totals(0, 0, 0, 0, 8 * MB + 16, 0, false));

        assertThat(run(H20, trace.array(8 * MB + 16, NEVER)).totals().outOfMemory())
                .isTrue();
    }

    @Test
    void pretenuresLargeObjectsWhenAsked() {
        Simulation run =
                run(H20 + " -XX:PretenureSizeThreshold=1m", Trace.builder().array(4 * MB, NEVER));

        assertThat(run.promotions()).containsExactly(new Promotion(0, PromotionRule.TOO_LARGE, 4 * MB));
    }

    @Test
    void aGrowingHeapCostsFullCollectionsUntilJdk21() {
        String flags = "-XX:+UseSerialGC -Xms8m -Xmx512m";
        TraceBuilder trace = Trace.builder().smallObjects(90 * MB, NEVER);

        // Real JVMs: 4 and 0.
        assertThat(run(flags, 21, trace).totals().fullCollections()).isBetween(3L, 5L);
        assertThat(run(flags, 25, trace).totals().fullCollections()).isZero();
    }

    @Test
    void oldGivesBackWhatItGrewByForGarbage() {
        // Old starts at 20 MB. Each eden of 8 MB promotes 6 that soon die, and the fourth makes old grow to 24.
        TraceBuilder trace = Trace.builder();
        for (int eden = 0; eden < 4; eden++) {
            trace.garbage(2 * MB).smallObjects(6 * MB, 7 * MB);
        }

        Simulation run = run("-XX:+UseSerialGC -Xms30m -Xmx90m -XX:MaxTenuringThreshold=0", trace.garbage(MB));

        assertThat(last(run).before().oldCapacity()).isEqualTo(24 * MB);
        assertThat(last(run).after().oldCapacity()).isEqualTo(20 * MB);
    }

    @Test
    void systemGcCompactsUnlessDisabled() {
        TraceBuilder trace = Trace.builder().smallObjects(MB, NEVER).systemGc();

        assertThat(run(H100, trace).promotions()).containsExactly(new Promotion(0, PromotionRule.FULL_COMPACTION, MB));
        assertThat(run(H100 + " -XX:+DisableExplicitGC", trace).collections()).isEmpty();
    }

    @Test
    void growingMetaspaceCausesFullCollections() {
        // The mark goes 21, 35, 58 MB.
        TraceBuilder trace = Trace.builder().garbage(10 * MB).metaspace(Curve.line(10 * MB, 50.0 * MB));

        assertThat(run(H100, trace).collections())
                .extracting(SimulatedCollection::trigger)
                .containsExactly(Trigger.METASPACE, Trigger.METASPACE);
        assertThat(run(H100 + " -XX:MetaspaceSize=64m", trace).collections()).isEmpty();
        assertThat(run(H100 + " -XX:MaxMetaspaceSize=40m", trace).totals().outOfMemory())
                .isTrue();
    }

    @Test
    void beginsWithTheHeapAsItWas() {
        TraceBuilder trace = Trace.builder()
                .startingWith(new StartingHeap(30 * MB, MB, 31 * MB))
                .garbage(2 * MB);

        assertThat(last(run(H100, trace)).after()).isEqualTo(new Spaces(0, 32 * MB, MB, 4 * MB, 30 * MB, 60 * MB));
        assertThat(run(H20, trace).totals().outOfMemory()).isTrue();
    }

    @Test
    void theTextbookHasNoDynamicThreshold() {
        // Young is 40 MB of 120, as in H100.
        Trace trace = Trace.builder()
                .smallObjects(2300 * KB, NEVER)
                .garbage(16 * 32 * MB)
                .build();

        Simulation run = Lessons.simulator("-XX:+UseG1GC -Xmx120m", 17).runTextbook(trace);

        assertThat(run.totals().youngCollections()).isEqualTo(16);
        assertThat(run.promotions()).containsExactly(new Promotion(0, PromotionRule.AGE_THRESHOLD, 2300 * KB));
    }
}
