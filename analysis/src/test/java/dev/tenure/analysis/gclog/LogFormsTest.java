package dev.tenure.analysis.gclog;

import static dev.tenure.analysis.gclog.Logs.LEGACY;
import static dev.tenure.analysis.gclog.Logs.UNIFIED;
import static dev.tenure.analysis.gclog.Logs.summary;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.history.Pauses;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.analysis.summary.GcSummary.RuleShare;
import dev.tenure.simulator.PromotionRule;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every form in which users have a log gives the clean log's result. */
class LogFormsTest {
    private static final Map<String, UnaryOperator<String>> FORMS = Map.of(
            "no-break spaces", log -> log.replace(' ', '\u00a0'),
            "decimal commas", log -> log.replaceAll("(\\d)\\.(\\d{2,})", "$1,$2"),
            "CRLF", log -> log.replace("\n", "\r\n"),
            "byte-order mark", log -> "\uFEFF" + log,
            "copytruncate", log -> "\0".repeat(200_000) + log,
            "application output", log -> log.replace("\n", "\n[main] cache [size=3 -> 4, Using G1 soon\n"),
            "CRI", log -> log.replaceAll("(?m)^", "2027-01-02T08:45:59.745123456Z stdout F "),
            "kubectl", log -> log.replaceAll("(?m)^", "[pod/shop-1/app] "),
            "compose", log -> log.replaceAll("(?m)^", "\u001b[36mapp_1  |\u001b[0m "),
            "docker",
                    log -> log.replace(">", "\\u003e")
                            .replaceAll("(?m)^.+$", "{\"log\":\"$0\\\\n\",\"stream\":\"stdout\"}"));

    static Stream<Arguments> forms() {
        return FORMS.entrySet().stream()
                .flatMap(form -> Stream.of(named("unified", UNIFIED), named("legacy", LEGACY))
                        .map(log -> arguments(log, named(form.getKey(), form.getValue()))));
    }

    @ParameterizedTest
    @ValueSource(strings = {UNIFIED, LEGACY})
    void clean(String log) {
        assertClean(summary(log));
    }

    @ParameterizedTest
    @MethodSource
    void forms(String log, UnaryOperator<String> form) {
        assertClean(summary(form.apply(log)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[$1.$2s] ",
                "[$1$2ms][info] ",
                "[2027-01-02T08:45:0$1.$2-0330][gc,heap  ] ",
                "[179887950$1$2ms][host][4711][4712] ",
                "[99$1$2000000ns] ",
                "[2027-01-02T08:45:0$1.$2+0000][$1.$2s][179887950$1$2ms][$1$2ms][99$1$2000000ns][$1$2000000ns][info][gc] "
            })
    void decorators(String decorators) {
        GcSummary log = summary(UNIFIED.replaceAll("(?m)^\\[(\\d)\\.(\\d+)s]\\S+ ", decorators));

        assertClean(log);
        assertThat(log.extent().unknown().lines()).isZero();
    }

    @Test
    void withNoDecoratorsOnlyTheRatesAreMissing() {
        GcSummary log = summary(UNIFIED.replaceAll("(?m)^\\S+ ", ""));

        assertCounts(log, 1);
        assertThat(log.throughput()).isNull();
        assertThat(log.extent().unknown().lines()).isZero();
        assertThat(log.fullerLogging()).contains("uptime");
    }

    @Test
    void gzipAndWhatPowerShellWrites() throws IOException {
        assertClean(Logs.read(gzip(UNIFIED), new ArrayList<>()));
        assertClean(Logs.read(UNIFIED.getBytes(UTF_16), new ArrayList<>()));
    }

    @ParameterizedTest
    @ValueSource(strings = {UNIFIED, LEGACY})
    void restartsAddUp(String run) {
        GcSummary log = summary(run + run + run);

        assertCounts(log, 3);
        assertThat(log.extent().runs()).isEqualTo(3);
        assertThat(log.spanMillis()).isCloseTo(12_000, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {UNIFIED, LEGACY})
    void aRotationInAnyOrderWithACopy(String log, @TempDir Path directory) throws IOException {
        int second = log.indexOf(log.equals(UNIFIED) ? "[2.000s]" : "1.996: [GC");
        int third = log.indexOf(log.equals(UNIFIED) ? "[4.000s]" : "3.975: [Full");

        assertClean(GcLog.read(List.of(
                Files.writeString(directory.resolve("gc.log"), log.substring(third)),
                Files.writeString(directory.resolve("gc.log.0"), log.substring(second, third)),
                Files.write(directory.resolve("gc.log.0.gz"), gzip(log.substring(second, third))),
                Files.writeString(directory.resolve("gc.log.1"), log.substring(0, second)),
                Files.writeString(directory.resolve("gc.log.2"), ""))));
    }

    @ParameterizedTest
    @ValueSource(strings = {UNIFIED, LEGACY})
    void copiesThatOverlapCountOnce(String log, @TempDir Path directory) throws IOException {
        int second = log.indexOf(log.equals(UNIFIED) ? "[2.000s]" : "1.996: [GC");
        int fourth = log.indexOf(log.equals(UNIFIED) ? "[4.000s]" : "3.975: [Full");
        Path head = Files.writeString(directory.resolve("head"), log.substring(0, fourth));
        Path tail = Files.writeString(directory.resolve("tail"), log.substring(second));
        Path whole = Files.write(directory.resolve("whole.gz"), gzip(log));

        assertClean(GcLog.read(List.of(tail, head)));
        assertClean(GcLog.read(List.of(head, whole)));
        assertClean(GcLog.read(List.of(whole, tail, head)));
    }

    /** JDK 11 writes a full collection within the young one that gave up. */
    private static final String NESTED = UNIFIED.replace("GC(3)", "GC(4)") + """
            [4.000s][info][gc] GC(3) Pause Young (Allocation Failure) 9M->0M(28M) 27.000ms
            [5.000s][info][gc] GC(5) Pause Young (Allocation Failure) 9M->2M(28M) 3.000ms
            [6.000s][info][gc] GC(6) Pause Young (Allocation Failure) 9M->2M(28M) 5.000ms
            """;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void copiesCutAnywhereCountNoPauseTwice(int form, @TempDir Path directory) throws IOException {
        String log = List.of(UNIFIED, LEGACY, NESTED).get(form);
        Pauses all = summary(log).pauses();
        int firstEnds = log.indexOf('\n', log.indexOf(log.equals(LEGACY) ? "0.0100000" : "10.000ms")) + 1;
        int lastBegins = log.lastIndexOf('\n', log.length() - 2);
        Random random = new Random(7);
        for (int i = 0; i < 400; i++) {
            int from = random.nextInt(lastBegins);
            int to = random.nextInt(Math.max(from, firstEnds), log.length() + 1);
            GcSummary joined = GcLog.read(List.of(
                    Files.writeString(directory.resolve("tail"), log.substring(from)),
                    Files.writeString(directory.resolve("head"), log.substring(0, to))));

            // The one that both copies cut may be lost, and a young one that never got past its full collection.
            long lost = to - from < 200 || log.equals(NESTED) ? 1 : 0;
            assertThat(joined.pauses().count()).as("%d to %d", from, to).isBetween(all.count() - lost, all.count());
            assertThat(joined.pauses().totalMillis()).as("%d to %d", from, to).isLessThanOrEqualTo(all.totalMillis());
            if (to - from >= 200) {
                assertThat(joined.extent().runs()).as("%d to %d", from, to).isOne();
            }
        }
    }

    @Test
    void aRotationWithARestartAndNoDatesIsTwoRuns(@TempDir Path directory) throws IOException {
        String other = UNIFIED.replace("000s]", "001s]");
        int cut = UNIFIED.indexOf("[3.000s]");
        int otherCut = other.indexOf("[2.001s]");
        GcSummary log = GcLog.read(List.of(
                Files.writeString(directory.resolve("gc.log"), other.substring(otherCut)),
                Files.writeString(directory.resolve("gc.log.0"), UNIFIED.substring(0, cut)),
                Files.writeString(directory.resolve("gc.log.1"), UNIFIED.substring(cut)),
                Files.writeString(directory.resolve("gc.log.2"), other.substring(0, otherCut))));

        assertCounts(log, 2);
        assertThat(log.extent().runs()).isEqualTo(2);
        assertThat(log.spanMillis()).isCloseTo(8_000, within(2.0));
    }

    @Property(tries = 300, seed = "7")
    void aCutLogKeepsEachWholeEvent(
            @ForAll boolean unified, @ForAll @IntRange(max = 500) int head, @ForAll @IntRange(max = 150) int tail) {
        String whole = unified ? UNIFIED : LEGACY;
        String cut = whole.substring(Math.min(head, whole.length() / 2), whole.length() - tail);
        List<GcEvent> events = Logs.events(cut);

        assertThat(events).map(GcEvent::millis).contains(1.0).isSubsetOf(10.0, 4.0, 1.0, 25.0);
        assertThat(events).map(GcEvent::promotedBytes).isSubsetOf(-1L, 0L, 400L << 10, 1_500L << 10);
        assertThat(events).map(GcEvent::allocatedBytes).allMatch(bytes -> bytes <= 9_000 << 10);
    }

    @Property(tries = 500, seed = "7")
    void damageNeverCrashesIt(@ForAll boolean unified, @ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder log = new StringBuilder(unified ? UNIFIED : LEGACY);
        for (int i = 0; i < 6; i++) {
            int at = 150 + random.nextInt(log.length() - 170);
            int from = random.nextInt(log.length() - 20);
            log.replace(at, at + random.nextInt(20), log.substring(from, from + random.nextInt(20)));
        }
        assertThat(summary(log.toString()).jvm().collectorNames()).contains("Serial");
    }

    @Test
    void foreignLinesAreCounted() {
        assertThat(summary("Started Shop\n" + UNIFIED + "Bye\n").extent().unknown())
                .isEqualTo(new GcSummary.Unknown(2, "Started Shop"));
    }

    @Test
    void aLineThatAConcurrentThreadBrokeIsNotForeign() {
        String broken = """
                 garbage-first heap   total 40960K, used 7168K4.100: [GC concurrent-mark-end, 0.0010000 secs]
                 [0x00000000fd800000, 0x00000000fd900140, 0x0000000100000000)
                """;
        assertThat(summary(LEGACY + broken).extent().unknown().lines()).isZero();
    }

    @Test
    void aLogIsKnownBehindTheApplicationsBanner(@TempDir Path directory) throws IOException {
        String banner = "Started Shop\n".repeat(500);

        assertThat(GcLog.beginsAsLog(Files.writeString(directory.resolve("stdout"), banner + UNIFIED)))
                .isTrue();
        assertThat(GcLog.beginsAsLog(Files.writeString(directory.resolve("notes"), banner)))
                .isFalse();
    }

    @Test
    void aForeignFileIsNamedAsSuch() {
        assertThatThrownBy(() -> summary("id,name\n1,[GC monitor]\n"))
                .isInstanceOf(GcLogException.class)
                .hasMessageContaining("neither a recording nor a HotSpot GC log");
    }

    private static void assertClean(GcSummary log) {
        assertCounts(log, 1);
        assertThat(log.extent().runs()).isOne();
        // Without the uptime, the clock starts at the first line, 4 ms late.
        assertThat(log.spanMillis()).isCloseTo(4_000, within(4.1));
        assertThat(log.throughput()).isCloseTo(0.99, within(0.0001));
    }

    private static void assertCounts(GcSummary log, int runs) {
        assertThat(log.jvm().collectorNames()).isEqualTo("Serial");
        assertThat(log.jvm().maxHeapBytes()).isEqualTo(30 << 20);
        assertThat(log.youngCollections()).isEqualTo(3L * runs);
        assertThat(log.fullCollections()).isEqualTo(runs);
        assertThat(log.pauses()).isEqualTo(new Pauses(4L * runs, 40.0 * runs, 4, 25, 25, 25, 25));
        assertThat(log.allocatedBytes()).isEqualTo(runs * (32_000L << 10));
        assertThat(log.byRule())
                .containsExactly(
                        new RuleShare(PromotionRule.SURVIVOR_OVERFLOW, runs, runs * (1_500L << 10)),
                        new RuleShare(PromotionRule.DYNAMIC_THRESHOLD, runs, runs * (400L << 10)));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
