package dev.tenure.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Tally;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.predict.Batches;
import dev.tenure.programs.predict.Sessions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Recordings under G1, held against real runs under other flags. Nothing here depends on timing: the programs wait for
 * the agent, and the collectors that run them do not size themselves by their pauses.
 */
class PredictIT {
    private static final List<Object> PROGRAM = List.of("-cp", Built.PROGRAMS, Sessions.class.getName());
    private static final List<Object> DEMO = List.of("-cp", Built.DEMO_APPS, "dev.tenure.demo.shop.QuoteService");

    @TempDir
    static Path directory;

    private static Path file;

    @BeforeAll
    static void record() {
        file = record(directory, PROGRAM).file();
    }

    /** At a rate that no machine reaches, so that there is a sample for each 64 KB that survives. */
    private static Recorded record(Path directory, Object... program) {
        return Recorded.withOptions(
                        ",rate=100000",
                        Jdk.current(),
                        directory,
                        words("-XX:+UseG1GC -Xms128m -Xmx128m -Xmn32m"),
                        List.of(program))
                .quietly();
    }

    private static Exit whatif(Object... arguments) {
        return Fork.tenure(directory, "whatif", file, List.of(arguments));
    }

    private static List<String> words(String line) {
        return List.of(line.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC -Xmn16m", "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xmn24m"})
    void predictsAnotherCollector(String flags) {
        JsonNode answer = whatif(
                        "--json", "--verify", "--", words(flags), Jdk.current().java(), PROGRAM)
                .json();

        // Some 3,000 samples survive, so a standard error is 2%.
        assertClose(answer, "youngCollections", 8);
        assertClose(answer, "promotedBytes", 15);
        assertThat(answer.at("/predicted/fullCollections").asLong()
                        - answer.at("/real/fullCollections").asLong())
                .isBetween(-1L, 1L);
        assertThat(answer.at("/predicted/promotedBytes").asLong())
                .isBetween(
                        answer.at("/low/promotedBytes").asLong(),
                        answer.at("/high/promotedBytes").asLong());
    }

    @Test
    void aDeadHumongousArrayHoldsItsElementsUnderG1Alone(@TempDir Path own) {
        List<Object> batches = List.of("-cp", Built.PROGRAMS, Batches.class.getName());
        Path recording = record(own, "-XX:SurvivorRatio=32", batches).file();

        JsonNode answer = Fork.tenure(
                        own,
                        "whatif",
                        recording,
                        words("--json --verify -- -XX:+UseSerialGC -Xmn64m -XX:MaxTenuringThreshold=0"),
                        Jdk.current().java(),
                        batches)
                .json();

        // G1 promotes most of the 170 MB of rows, and Serial only those of a batch that a collection interrupts.
        Tally rows = Recorded.under(RecordedRun.read(recording), "load");
        assertThat(rows.promoted().bytes() + rows.promotedInMixed().bytes()).isGreaterThan(100 << 20);
        assertThat(answer.at("/predicted/promotedBytes").asLong())
                .isCloseTo(answer.at("/real/promotedBytes").asLong(), within(50L << 20));
    }

    @Test
    void predictsCmsOnJdk11(@TempDir Path own) {
        Optional<Jdk> eleven =
                Jdk.all().stream().filter(jdk -> jdk.feature() == 11).findFirst();
        assumeTrue(eleven.isPresent(), "needs a JDK 11");
        Path recording = record(own, DEMO, 120_000).file();

        // Old has room for all that is promoted, and the first promotion starts a cycle.
        JsonNode answer = Fork.tenure(
                        own,
                        "whatif",
                        recording,
                        words("--json --jdk 11 --verify -- -XX:+UseConcMarkSweepGC -Xms512m -Xmx512m"),
                        words("-XX:CMSInitiatingOccupancyFraction=1 -XX:+UseCMSInitiatingOccupancyOnly"),
                        eleven.get().java(),
                        DEMO,
                        120_000)
                .json();

        // JDK 11's library makes a quarter more garbage, and the demo does not wait for the agent.
        assertClose(answer, "promotedBytes", 50);
        for (JsonNode totals : List.of(answer.get("predicted"), answer.get("real"))) {
            assertThat(totals.get("concurrentCycles").asLong()).isPositive();
            assertThat(totals.get("fullCollections").asLong()).isZero();
        }
    }

    private static void assertClose(JsonNode answer, String key, int percent) {
        assertThat(answer.at("/predicted/" + key).asLong())
                .as(key)
                .isCloseTo(answer.at("/real/" + key).asLong(), withinPercentage(percent));
    }

    @Test
    void aHeapThatIsTooSmallFailsInBoth() {
        JsonNode answer = whatif(
                        words("--json --verify -- -XX:+UseSerialGC -Xmx10m -Xmn2m"),
                        Jdk.current().java(),
                        PROGRAM)
                .json();

        assertThat(answer.at("/predicted/outOfMemory").asBoolean()).isTrue();
        assertThat(answer.at("/real/outOfMemory").asBoolean()).isTrue();
    }

    @Test
    void takesAPastedJavaOptsAndSaysWhy() {
        String out = whatif(
                        "--", "-ea -Da=b -XX:+UseSerialGC -Xms256m -Xmx256m -Xmn200m -XX:SurvivorRatio=2 -XX:+UseNUMA")
                .succeeded()
                .out();

        assertThat(out).contains("survivors 50 MB each", "Sessions.open:", "The model ignores -XX:+UseNUMA.");
    }

    @Test
    void aRecordingOfARunningJvmStartsWithItsHeap() {
        Path attached = directory.resolve("attached.tenure");
        try (Fork service = Fork.start(
                        directory,
                        Jdk.current().java(),
                        words("-XX:+UseSerialGC -Xms16m -Xmx96m -Xlog:gc"),
                        DEMO,
                        Integer.MAX_VALUE)
                .awaitOutput("GC(60)")) {
            Fork.tenure(directory, "record", service.pid(), "--duration", "2s", "-o", attached)
                    .succeeded();
        }

        JsonNode same = Fork.tenure(directory, "explain", attached, "--json").json();
        JsonNode small = Fork.tenure(directory, "whatif", attached, "--json", "--", "-Xmx10m")
                .json();

        long young = same.at("/measured/youngCollections").asLong();
        assertThat(same.at("/model/youngCollections").asLong()).isCloseTo(young, within(2 + young / 3));
        // The catalogue was loaded before the recording, and alone is too large for this heap.
        assertThat(small.at("/predicted/outOfMemory").asBoolean()).isTrue();
    }

    @Test
    void sweepsAFlag() {
        JsonNode points = whatif(words("--json --sweep -Xmn=8m..64m -- -XX:+UseSerialGC"))
                .json()
                .get("sweep");

        // Eight times the eden fills an eighth as often.
        assertThat(points.get(0).at("/predicted/youngCollections").asLong())
                .isCloseTo(8 * points.get(8).at("/predicted/youngCollections").asLong(), withinPercentage(15));
    }

    @Test
    void aSweepDoesNotRecommendAYoungThatTakesTheWholeHeap() {
        assertThat(whatif(words("--sweep -Xmn=64m,512m -- -XX:+UseSerialGC"))
                        .succeeded()
                        .out())
                .contains("pause least with -Xmn64m", "cut to fit the heap");
    }

    @Test
    void theSmallestHeapReallyHasNoFullCollection() {
        JsonNode best = Fork.tenure(directory, "tune", file, words("--json --goal min-heap --collector serial"))
                .json()
                .at("/candidates/0");
        List<String> flags = new ArrayList<>();
        best.get("flags").forEach(flag -> flags.add(flag.asText()));

        assertThat(Fork.run(directory, Jdk.current().java(), flags, "-Xlog:gc", PROGRAM)
                        .succeeded()
                        .out())
                .contains("Using Serial")
                .doesNotContain("Pause Full");
    }

    @ParameterizedTest
    @CsvSource({
        "-- -XX:SurviorRatio=2, 1, Did you mean -XX:SurvivorRatio=2?",
        "-- -XX:+UseZGC, 1, no model of -XX:+UseZGC",
        "--without Nowhere.at:1, 1, Name a site",
        "--sweep -Xmn, 1, cannot sweep",
        "--verify -- -Xmx1g, 2, needs the java command",
        "--jsno, 2, --json"
    })
    void badInputGetsOneLine(String arguments, int code, String reason) {
        assertThat(whatif(words(arguments)).failure(code)).contains(reason);
    }
}
