package dev.tenure.analysis.gclog;

import static dev.tenure.analysis.gclog.Logs.LEGACY;
import static dev.tenure.analysis.gclog.Logs.UNIFIED;
import static dev.tenure.analysis.gclog.Logs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenure.analysis.summary.GcSummary;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that is not as the JVM wrote it gives the right figures, or says that it cannot. */
class DamagedLogsTest {
    private static String young(int number, int second) {
        return "[" + second + ".000s][info][gc] GC(" + number
                + ") Pause Young (Normal) (G1 Evacuation Pause) 60M->20M(128M) 10.000ms\n";
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"stream\":\"stdout\",\"log\":\"%s\\n\",\"time\":\"2027\"}",
                "{ \"_PID\" : \"7\", \"MESSAGE\" : \"%s\" }",
                "    \"textPayload\": \"%s\",",
                "\"2027-01-02 10:00\",\"%s\",shop"
            })
    void aLogServicesWrapperIsTakenOff(String wrapper) {
        for (String log : new String[] {UNIFIED, LEGACY.replace("[DefNew\n", "[DefNew")}) {
            GcSummary wrapped = summary(
                    log.lines().map(line -> wrapper.formatted(line) + "\n").collect(Collectors.joining()));

            assertThat(wrapped.pauses()).isEqualTo(summary(log).pauses());
            assertThat(wrapped.promotedBytes()).isEqualTo(1_900 << 10);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"[GC-watcher]", "[GC 1]", "[GC (pool)]"})
    void aThreadNamedGcIsNoPause(String thread) {
        String log = lines(
                3,
                i -> (i + 1) + ".000: [GC pause (young), 0.0100000 secs]\n12:00:01 " + thread + " INFO\n"
                        + "   [Eden: 20.0M(20.0M)->0.0B(20.0M) Survivors: 0.0B->0.0B Heap: " + (20 + i) + ".0M(64.0M)->"
                        + (i + 1) + ".0M(64.0M)]\n");

        assertThat(summary(log).allocatedBytes()).isEqualTo(60 << 20);
        assertThat(summary(log).promotedBytes()).isEqualTo(3 << 20);
    }

    @Test
    void otherOutputMayBeginWithinAPause() {
        GcSummary log = summary("""
                1.000: [GC TLAB: gc thread: 0x00007f0000001000 [id: 101] desired_size: 512KB fast: 0B
                TLAB totals: thrds: 1  refills: 1
                1.000: [ParNew: 8000K->900K(9216K), 4.9990000 secs] 8000K->2000K(29696K), 5.0000000 secs]
                7.000: [Full GC invoke=1 2000K->900K(29696K), 2.0000000 secs]
                """);

        assertThat(log.pauses().totalMillis()).isEqualTo(7_000);
        assertThat(log.fullCollections()).isOne();
        assertThat(log.extent().unknown().lines() + log.extent().brokenLines()).isZero();
    }

    @Test
    void aLogWrappedAtAnyWidthIsRightOrSaysThatItIsBroken() {
        for (String log : new String[] {UNIFIED, LEGACY}) {
            for (int width = 40; width < 160; width++) {
                String tail = log.substring(log.indexOf(log.equals(UNIFIED) ? "[2.000s]" : "1.996"));
                GcSummary wrapped = summary(log.replace(tail, tail.replaceAll("(.{" + width + "})(?=.)", "$1\n")));

                assertThat(wrapped.pauses().totalMillis()).as("width %d", width).isLessThanOrEqualTo(40);
                assertThat(wrapped.pauses().totalMillis() == 40
                                || wrapped.extent().brokenLines() > 0)
                        .as("width %d", width)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"'[pod/shop-a/app] ', '[pod/shop-b/app] '", "'shop-1  | ', 'shop-12 | '", "'', ''"})
    void theLinesOfTwoJvmsAreRefused(String one, String other) {
        String log = lines(5, i -> one + young(50 + i, 100 + i) + other + young(20 + i, 40 + i));

        assertThatThrownBy(() -> summary(log)).hasMessageContaining("several JVMs");
    }

    @Test
    void newestFirstIsRefusedAndOneStepBackIsCounted() {
        assertThatThrownBy(() -> summary(lines(9, i -> young(50 - i, 100 - i)))).hasMessageContaining("out of order");
        assertThat(summary(young(7, 7) + young(9, 9) + young(8, 8) + young(10, 10))
                        .extent()
                        .stepsBack())
                .isOne();
        assertThat(summary(lines(9, i -> young(i % 2, 1 + i % 2))).extent().runs())
                .as("restarts")
                .isEqualTo(5);
    }

    @Test
    void shenandoahOnJdk8IsRead() {
        GcSummary log = summary("""
                1.000: [Pause Init Mark (process weakrefs), start]
                1.000: [Pause Init Mark (process weakrefs), 2.000 ms]
                1.002: [Concurrent marking, 50.000 ms]
                1.052: [Pause Final Mark 200M->190M(256M), 3.000 ms]
                1.055: [Concurrent cleanup 200M->40M(256M), 0.100 ms]
                """);

        assertThat(log.jvm().collectorNames()).isEqualTo("Shenandoah");
        assertThat(log.pauses().totalMillis()).isEqualTo(5);
        assertThat(log.concurrentCycles()).isOne();
        assertThat(log.extent().unknown().lines()).isZero();
    }

    @Test
    void epsilonIsKnown() {
        assertThat(summary("[0.005s][info][gc] Using Epsilon\n").jvm().collectorNames())
                .isEqualTo("Epsilon");
    }

    @Test
    void cmsMayFailInBothWaysAtOnce() {
        GcSummary log = summary("""
                10.000: [GC 10.000: [ParNew (promotion failed): 8192K->8192K(9216K), 0.0100000 secs]10.010: [CMS10.020: [CMS-concurrent-mark: 0.100/0.500 secs]
                 (concurrent mode failure): 20000K->9000K(20480K), 0.9900000 secs] 28000K->9000K(29696K), 1.0000000 secs]
                """);

        assertThat(log.failures())
                .extracting(GcSummary.Group::cause)
                .containsExactly("promotion failed", "concurrent mode failure");
    }

    @Test
    void aPinnedRegionIsNoLackOfRoom() {
        String pause = young(0, 1).replace(" 60M", " (Evacuation Failure: %s) 60M");

        assertThat(summary(pause.formatted("Pinned")).failures()).isEmpty();
        assertThat(summary(pause.formatted("Allocation / Pinned")).failures()).hasSize(1);
    }

    @Test
    void anotherKindOfFileIsNamed() {
        String crash = "#\n# A fatal error has been detected by the Java Runtime Environment:\n#\n" + young(3, 1);
        byte[] zip = "PK\3\4rest".getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> summary(crash)).hasMessageContaining("crash report");
        assertThatThrownBy(() -> Logs.read(zip, new ArrayList<>())).hasMessageContaining("zip archive");
    }
}
