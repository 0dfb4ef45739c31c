package dev.tenure.analysis.gclog;

import static dev.tenure.analysis.gclog.Logs.events;
import static dev.tenure.analysis.gclog.Logs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.GcEvent.Failure;
import dev.tenure.analysis.history.GcEvent.Kind;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.PromotionRule;
import org.junit.jupiter.api.Test;

/** Events that a short run of a real JVM cannot be relied on to produce. */
class CollectorQuirksTest {
    @Test
    void aFullCollectionWithinAYoungOneIsCountedOnce() {
        assertThat(events("""
                        [1.000s][info][gc,start] GC(12) Pause Young (Allocation Failure)
                        [1.002s][info][gc,promotion] Promotion failed
                        [1.010s][info][gc] GC(13) Pause Full (Allocation Failure) 37M->18M(38M) 8.000ms
                        [1.010s][info][gc,heap] GC(12) ParNew: 12000K->0K(12288K)
                        [1.010s][info][gc,heap] GC(12) CMS: 26000K->18900K(27328K)
                        [1.010s][info][gc] GC(12) Pause Young (Allocation Failure) 37M->18M(38M) 10.000ms
                        """))
                .extracting(
                        GcEvent::kind,
                        GcEvent::millis,
                        GcEvent::failure,
                        event -> event.spaces().old().after())
                .containsExactly(
                        tuple(Kind.YOUNG, 2.0, Failure.PROMOTION, 26_000L << 10),
                        tuple(Kind.FULL, 8.0, Failure.NONE, 18_900L << 10));
    }

    @Test
    void aFullCollectionWithinACycleOfCmsIsAConcurrentModeFailure() {
        String full = "Pause Full (Allocation Failure) 60M->30M(64M) 9.000ms";
        String mark = "Pause Initial Mark 50M->50M(64M) 1.000ms";

        assertThat(events(String.join(
                        "\n",
                        "[1.0s] GC(0) " + mark,
                        "[1.1s] GC(1) " + full,
                        "[2.0s] GC(2) " + mark,
                        "[2.1s] GC(2) Concurrent Sweep 5.000ms",
                        "[3.0s] GC(3) " + full)))
                .filteredOn(event -> event.kind() == Kind.FULL)
                .extracting(GcEvent::failure)
                .containsExactly(Failure.CONCURRENT_MODE, Failure.NONE);
    }

    @Test
    void onlyWhatWasNotOldEnoughIsPutDownToAnOverflow() {
        // The second collection promotes 3,000 KB with survivor space full, and 1,000 KB had reached the threshold.
        assertThat(summary("""
                        [0.1s] Using Serial
                        [1.0s] GC(0) Desired survivor size 512000 bytes, new threshold 1 (max threshold 15)
                        [1.0s] GC(0) - age   1:    1024000 bytes,    1024000 total
                        [1.0s] GC(0) DefNew: 8000K(9000K)->1000K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 0K(1000K)->1000K(1000K)
                        [1.0s] GC(0) Tenured: 0K(20000K)->0K(20000K)
                        [1.0s] GC(0) Pause Young (Allocation Failure) 7M->1M(28M) 1.000ms
                        [2.0s] GC(1) Desired survivor size 512000 bytes, new threshold 1 (max threshold 15)
                        [2.0s] GC(1) DefNew: 9000K(9000K)->1000K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 1000K(1000K)->1000K(1000K)
                        [2.0s] GC(1) Tenured: 0K(20000K)->3000K(20000K)
                        [2.0s] GC(1) Pause Young (Allocation Failure) 9M->4M(28M) 1.000ms
                        """).byRule())
                .containsExactly(
                        new GcSummary.RuleShare(PromotionRule.SURVIVOR_OVERFLOW, 1, 2_000 << 10),
                        new GcSummary.RuleShare(PromotionRule.DYNAMIC_THRESHOLD, 1, 1_000 << 10));
    }

    @Test
    void serialLogsOneSetOfSizesForAYoungAndAFullCollection() {
        // Between them the heap holds 20 to 21 MB, of which 1 MB is survivors and 16 MB was in old before.
        assertThat(events("""
                        [1.000s][trace][gc,age] GC(7) - age   1:    1048576 bytes,    1048576 total
                        [1.000s][info][gc] GC(7) Pause Young (Allocation Failure) 25M->20M(38M) 2.000ms
                        [1.010s][info][gc,heap] GC(8) DefNew: 9216K(9216K)->0K(9216K) Eden: 8192K(8192K)->0K(8192K) From: 1024K(1024K)->0K(1024K)
                        [1.010s][info][gc,heap] GC(8) Tenured: 16384K(16384K)->12288K(27328K)
                        [1.010s][info][gc] GC(8) Pause Full (Allocation Failure) 20M->12M(38M) 8.000ms
                        """))
                .extracting(GcEvent::promotedBytes, GcEvent::allocatedBytes)
                .containsExactly(tuple(3_584L << 10, -1L), tuple(-1L, 0L));
    }

    @Test
    void aConcurrentPhaseMayEndWithinAPause() {
        assertThat(events("""
                        0.477: [GC (Allocation Failure) 0.477: [ParNew: 12288K->12288K(12288K), 0.0010000 secs]0.478: [CMS0.478: [CMS-concurrent-mark: 0.002/0.053 secs] [Times: user=0.01 sys=0.00, real=0.05 secs]
                         (concurrent mode failure): 26000K->19000K(27328K), 0.0080000 secs] 38288K->19000K(39616K), [Metaspace: 2740K->2740K(1056768K)], 0.0090000 secs]
                        """))
                .extracting(GcEvent::kind, GcEvent::millis, GcEvent::failure)
                .containsExactly(tuple(Kind.YOUNG, 1.0, Failure.NONE), tuple(Kind.FULL, 8.0, Failure.CONCURRENT_MODE));
    }

    @Test
    void aScavengeWithinARemarkIsCountedOnce() {
        assertThat(events("""
                        5.000: [GC (CMS Final Remark) [YG occupancy: 2439 K (12288 K)]5.000: [GC (CMS Final Remark) 5.000: [ParNew: 2439K->100K(12288K), 0.0020000 secs] 22439K->20300K(39616K), 0.0020000 secs] [Times: user=0.00 sys=0.00, real=0.00 secs]
                        5.002: [Rescan (parallel) , 0.0010000 secs][1 CMS-remark: 20200K(27328K)] 20300K(39616K), 0.0050000 secs]
                        """))
                .extracting(GcEvent::kind, GcEvent::millis, GcEvent::promotedBytes)
                .containsExactly(tuple(Kind.YOUNG, 2.0, 200L << 10), tuple(Kind.REMARK, 3.0, -1L));
    }

    @Test
    void g1sRegionSizeFollowsFromTheHeapWhenTheHeaderIsGone() {
        // 38 regions hold 150 MB, so each is 4 MB. The collection adds five to old.
        assertThat(events("""
                        [9.000s][info][gc,heap] GC(70) Eden regions: 20->0(20)
                        [9.000s][info][gc,heap] GC(70) Survivor regions: 8->8(8)
                        [9.000s][info][gc,heap] GC(70) Old regions: 9->14
                        [9.000s][info][gc,heap] GC(70) Humongous regions: 1->0
                        [9.000s][info][gc] GC(70) Pause Young (Normal) (G1 Evacuation Pause) 150M->87M(256M) 4.000ms
                        """))
                .extracting(GcEvent::promotedBytes, GcEvent::rule)
                .containsExactly(tuple(20L << 20, PromotionRule.SURVIVOR_OVERFLOW));
    }

    @Test
    void aPlainLogGivesWhatItCanAndNamesTheFlag() {
        GcSummary log = summary("""
                [1.000s][info][gc] GC(0) Pause Initial Mark (G1 Evacuation Pause) 24M->4M(256M) 8.000ms
                [2.000s][info][gc] GC(2) Pause Mixed (G1 Evacuation Pause) 34M->4M(256M) 2.000ms
                """);

        assertThat(log.jvm().collectorNames()).isEqualTo("G1");
        assertThat(log.youngCollections()).isEqualTo(2);
        assertThat(log.allocatedBytesPerSecond()).isEqualTo(27 << 20);
        assertThat(log.promotedBytes()).isNull();
        assertThat(log.fullerLogging()).startsWith("-Xlog:gc*");
    }

    @Test
    void concurrentTimeIsNoPause() {
        String cycle = "[1.000s][info][gc] GC(0) Major Collection (Warmup) 10M(10%)->8M(8%) 0.500s\n";
        String pause = "[0.600s][info][gc,phases] GC(0) Y: Pause Mark Start (Major) 0.033ms\n";

        assertThat(summary(cycle).pauses()).isNull();
        assertThat(summary(pause + cycle).pauses().totalMillis()).isEqualTo(0.033);
        assertThat(summary(pause + cycle).concurrentCycles()).isOne();
    }
}
