package dev.tenure.analysis.gclog;

import static dev.tenure.analysis.gclog.Logs.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.history.Phase;
import dev.tenure.analysis.summary.LongPause;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PauseReasonsTest {
    /** A pause of 100 ms, between the given lines. */
    private static LongPause young(String before, String after) {
        return summary("[1.0s] GC(0) Pause Young (Normal) (G1 Evacuation Pause)\n"
                        + before.replaceAll("(?m)^", "[1.1s] GC(0) ")
                        + "\n[1.1s] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 60M->20M(100M) 100.000ms\n" + after
                        + "\n")
                .longest()
                .get(0);
    }

    @Test
    void theFinerPhasesReplaceTheEvacuationThatHoldsThem() {
        LongPause pause = young("""
                  Merge Heap Roots: 5.0ms
                  Evacuate Collection Set: 90.0ms
                    Ext Root Scanning (ms):        Min: 0.1, Avg: 1.0, Max: 2.0, Diff: 1.9, Sum: 4.0, Workers: 4
                    Scan Heap Roots (ms):          Min: 60.0, Avg: 65.0, Max: 70.0, Diff: 10.0, Sum: 260.0, Workers: 4
                    Object Copy (ms):              Min: 10.0, Avg: 15.0, Max: 18.0, Diff: 8.0, Sum: 60.0, Workers: 4
                    Reference Processing: 1,5ms""", "[1.1s] GC(0) User=0.38s Sys=0.00s Real=0.10s");

        assertThat(pause.event().timing().phases())
                .isEqualTo(Map.of(
                        Phase.ROOTS, 2.0, Phase.REMEMBERED_SETS, 75.0, Phase.COPYING, 18.0, Phase.REFERENCES, 1.5));
        assertThat(pause.reasons()).singleElement().asString().startsWith("75 ms went to scanning remembered sets");
    }

    @Test
    void littleCpuTimeIsStarvationAndMuchSystemTimeTheKernel() {
        assertThat(young("Other: 1ms", "[1.1s] GC(0) User=0.02s Sys=0.00s Real=0.10s")
                        .reasons())
                .singleElement()
                .asString()
                .startsWith("The JVM got only 20 ms of CPU");
        assertThat(young("Other: 1ms", "[1.1s] GC(0) User=0.02s Sys=0.17s Real=0.10s")
                        .reasons())
                .singleElement()
                .asString()
                .startsWith("The kernel took 170 ms");
        assertThat(young("Other: 1ms", "[1.1s] GC(0) User=0.08s Sys=0.00s Real=0.10s")
                        .reasons())
                .isEmpty();
    }

    @Test
    void aShortPauseThatThreadsWereSlowToStopForIsTheLongest() {
        LongPause pause = summary("""
                [1.0s] GC(0) Pause Young (Allocation Failure) 60M->20M(100M) 50.000ms
                [1.0s] Safepoint "GenCollectForAllocation", Time since last: 9 ns, Reaching safepoint: 3000 ns, At safepoint: 50000000 ns
                [2.0s] GC(1) Pause Young (Allocation Failure) 60M->20M(100M) 5.000ms
                [2.0s] Safepoint "GenCollectForAllocation", Time since last: 9 ns, Reaching safepoint: 700000000 ns, At safepoint: 5000000 ns
                [3.0s] Safepoint "Cleanup", Time since last: 9 ns, Reaching safepoint: 900000000 ns, At safepoint: 5000 ns
                """).longest().get(0);

        assertThat(pause.event().number()).isEqualTo(1);
        assertThat(pause.reasons()).singleElement().asString().startsWith("Threads took another 700 ms to stop");
    }

    @Test
    void aLegacyLogHasItsPhasesAfterThePause() {
        LongPause pause = summary("""
                1.000: [GC pause (G1 Evacuation Pause) (young), 0.1000000 secs]
                   [Parallel Time: 12.0 ms, GC Workers: 1]
                      [Ext Root Scanning (ms):  2.0]
                      [Object Copy (ms):  10.0]
                   [Other: 88.0 ms]
                      [Ref Proc: 85.0 ms]
                 [Times: user=0.10 sys=0.00, real=0.10 secs]
                1.100: Total time for which application threads were stopped: 0.1010000 seconds, Stopping threads took: 0.0010000 seconds
                """).longest().get(0);

        assertThat(pause.event().timing().phases())
                .isEqualTo(Map.of(Phase.ROOTS, 2.0, Phase.COPYING, 10.0, Phase.REFERENCES, 85.0));
        assertThat(pause.event().stoppedMillis()).isEqualTo(101);
        assertThat(pause.reasons()).singleElement().asString().startsWith("85 ms went to processing soft, weak");
    }

    @Test
    void aFullCollectionsReferencesAreTakenOutOfItsMarking() {
        LongPause pause = summary("""
                [1.0s] GC(0) Pause Full (System.gc())
                [1.0s] GC(0) Phase 1: Mark live objects
                [1.0s] GC(0) Reference Processing 60.000ms
                [1.0s] GC(0) Phase 1: Mark live objects 80.000ms
                [1.0s] GC(0) Phase 2: Compute new object addresses 5.000ms
                [1.0s] GC(0) Phase 4: Move objects 15.000ms
                [1.0s] GC(0) Pause Full (System.gc()) 60M->20M(100M) 100.000ms
                """).longest().get(0);

        assertThat(pause.event().timing().phases())
                .isEqualTo(Map.of(Phase.REFERENCES, 60.0, Phase.MARKING, 20.0, Phase.COMPACTION, 20.0));
    }
}
