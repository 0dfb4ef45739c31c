package dev.tenure.simulator;

import static dev.tenure.simulator.Lessons.KB;
import static dev.tenure.simulator.Lessons.MB;
import static dev.tenure.simulator.Lessons.rules;
import static dev.tenure.simulator.Lessons.run;
import static dev.tenure.simulator.trace.Trace.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import org.junit.jupiter.api.Test;

class CmsTest {
    /** Eden 8 MB, old 64 MB, and every survivor is promoted at once. */
    private static final String HEAP = "-XX:+UseConcMarkSweepGC -Xms74m -Xmx74m -Xmn10m -XX:MaxTenuringThreshold=0";

    private static final String ONLY_AT = " -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=";

    /** Each eden promotes 1 MB, which dies soon after. */
    private static TraceBuilder churn(double bytesPerMilli) {
        TraceBuilder trace = Trace.builder().bytesPerMilli(bytesPerMilli);
        for (int i = 0; i < 200; i++) {
            trace.smallObjects(MB, 80 * MB).garbage(7 * MB);
        }
        return trace;
    }

    private static long oldAtFirstCycle(Simulation run) {
        return run.collections().stream()
                .filter(collection -> collection.rules().contains(Rule.CMS_START))
                .findFirst()
                .orElseThrow()
                .before()
                .oldUsed();
    }

    @Test
    void theFirstCycleStartsAtHalfUnlessToldOtherwise() {
        Simulation usual = run(HEAP, 11, churn(10 * KB));

        assertThat(oldAtFirstCycle(usual)).isEqualTo(32 * MB);
        assertThat(usual.totals().fullCollections()).isZero();
        // 75% of 64 MB is 48, which must be exceeded.
        assertThat(oldAtFirstCycle(run(HEAP + ONLY_AT + 75, 11, churn(10 * KB))))
                .isEqualTo(49 * MB);
    }

    @Test
    void aCycleThatStartsTooLateEndsInAFullCollection() {
        assertThat(rules(run(HEAP + ONLY_AT + 95, 11, churn(100 * MB)))).contains(Rule.CONCURRENT_MODE_FAILURE);
    }

    @Test
    void sweepingLeavesNoRoomForALargeArray() {
        // Every other block dies, so over half of old is free, all in holes of 8 KB.
        TraceBuilder trace = Trace.builder().bytesPerMilli(10 * KB);
        for (int i = 0; i < 56 * 64; i++) {
            trace.array(8 * KB, NEVER).array(8 * KB, 60 * MB);
        }
        trace.garbage(200 * MB).array(16 * MB, NEVER);

        Simulation run = run(HEAP + ONLY_AT + 50, 11, trace);

        assertThat(run.collections())
                .filteredOn(collection -> collection.rules().contains(Rule.FRAGMENTATION))
                .singleElement()
                .satisfies(full -> assertThat(full.before().oldUsed()).isBetween(28 * MB, 32 * MB));
        assertThat(run.totals().outOfMemory()).isFalse();
    }
}
