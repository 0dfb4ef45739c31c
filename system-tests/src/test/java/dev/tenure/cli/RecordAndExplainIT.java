package dev.tenure.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.run.Recording;
import dev.tenure.benchmarks.GcLogTotals;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.agent.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The main job, as a user does it. */
class RecordAndExplainIT {
    @TempDir
    static Path directory;

    private static final String FILE = "my run, 1.tenure";

    @BeforeAll
    static void record() {
        Exit exit = Fork.tenure(
                        directory,
                        "record",
                        "-o",
                        FILE,
                        "--",
                        Jdk.current().java(),
                        "-XX:+UseSerialGC",
                        "-Xms192m",
                        "-Xmx192m",
                        GcLogTotals.option(Path.of("gc.log")),
                        "-cp",
                        Built.DEMO_APPS,
                        "dev.tenure.demo.shop.QuoteService",
                        200_000)
                .succeeded();
        assertThat(exit.out()).startsWith("Priced 200000 baskets");
        assertThat(exit.err()).contains("tenure explain 'my run, 1.tenure'");
    }

    @Test
    void explainNamesTheLineAndTheRuleFirst() {
        String page = Fork.tenure(directory, "explain", FILE).succeeded().out();

        assertThat(page.replace('\n', ' '))
                .matches(
                        "\\d+% of promotion comes from QuoteCache.remember:\\d+\\. These objects live .* and are promoted .* because .*");
        assertThat(page).contains("dynamic-threshold", "survivor-overflow", "Measured", "Model", "Textbook");
        assertThat(page.lines()).allMatch(line -> line.length() <= 100);
    }

    @Test
    void theJsonKeepsItsContractAndAgreesWithTheLog() throws IOException {
        JsonNode json = Fork.tenure(directory, "explain", FILE, "--json").json();
        GcLogTotals log = GcLogTotals.read(directory.resolve("gc.log"));
        JsonNode site = json.at("/sites/0");

        assertThat(json.get("schema").asInt()).isOne();
        assertThat(json.at("/measured/youngCollections").asInt()).isEqualTo(log.young());
        assertThat(json.at("/measured/fullCollections").asInt()).isEqualTo(log.full());
        assertThat(json.at("/measured/promotedBytes").asLong()).isCloseTo(log.promotedBytes(), withinPercentage(1));
        assertThat(json.at("/model/youngCollections").asInt()).isCloseTo(log.young(), within(2));
        assertThat(json.at("/textbook/youngCollections").asInt()).isPositive();
        assertThat(json.get("allocatedBytes").asLong())
                .isCloseTo(json.get("jvmAllocatedBytes").asLong(), withinPercentage(20));
        assertThat(site.fieldNames())
                .toIterable()
                .contains(
                        "site",
                        "type",
                        "stack",
                        "allocatedBytes",
                        "eliminatedBytes",
                        "promotedBytes",
                        "directToOldBytes",
                        "liveBytes",
                        "promotedBy");
        assertThat(site.get("site").asText())
                .startsWith("java.")
                .isEqualTo(site.at("/stack/0").asText());
        assertThat(site.get("caller").asText()).startsWith("dev.tenure.demo.shop.QuoteCache.remember:");
        assertThat(site.get("type").asText()).isEqualTo("byte[]");
    }

    @Test
    void oneCollectionIsWalkedThrough() {
        assertThat(Fork.tenure(directory, "explain", FILE, "--gc", 10)
                        .succeeded()
                        .out())
                .startsWith("Collection 10 of")
                .contains("Allocation Failure", "Eden", "Survivor", "tenuring threshold", "QuoteCache.remember");
        assertThat(Fork.tenure(directory, "explain", FILE, "--gc", 9999).failure(1))
                .contains("no collection 9999", "from 1 to");
    }

    @Test
    void sitesAreRankedAndFiltered() {
        JsonNode sites = Fork.tenure(
                        directory,
                        "sites",
                        FILE,
                        "--by",
                        "live",
                        "--package",
                        "dev.tenure.demo.shop.Catalog",
                        "--thread",
                        "main",
                        "--json")
                .json()
                .get("sites");

        assertThat(sites)
                .isNotEmpty()
                .allMatch(site -> site.get("stack").toString().contains("shop.Catalog"));
        assertThat(sites.findValues("site")).hasSize(sites.size());
        assertThat(sites.get(0).get("liveBytes").asLong())
                .isGreaterThanOrEqualTo(sites.get(1).get("liveBytes").asLong());
        assertThat(Fork.tenure(directory, "sites", FILE, "--by", "promoted", "--stacks", "--top", 1)
                        .succeeded()
                        .out())
                .contains("at dev.tenure.demo.shop.QuoteService.main");
    }

    @Test
    void aDamagedFileGetsOneLine() throws IOException {
        byte[] bytes = Files.readAllBytes(directory.resolve(FILE));
        Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + 16, (byte) 0x55);
        Files.write(directory.resolve("damaged"), bytes);
        Files.write(directory.resolve("empty"), new byte[0]);

        assertThat(Fork.tenure(directory, "explain", "damaged").failure(1)).contains("corrupt");
        assertThat(Fork.tenure(directory, "explain", "empty").failure(1)).contains("empty");
        assertThat(Fork.tenure(directory, "sites", Built.AGENT).failure(1)).contains("recording");
        assertThat(Fork.tenure(directory, "sites", "absent").failure(1)).contains("does not exist");
    }

    @Test
    void anExistingRecordingIsRefusedBeforeTheProgramRuns() {
        Exit exit =
                Fork.tenure(directory, "record", "-o", FILE, "--", Jdk.current().java(), "-version");
        assertThat(exit.failure(1)).contains("exists", "--overwrite");
    }

    @Test
    void inputOutputAndTheExitCodePassThrough() {
        try (Fork fork = recording("echo")) {
            fork.tell("hello");
            Exit exit = fork.exit();
            assertThat(exit.code()).isEqualTo(42);
            assertThat(exit.out()).isEqualToIgnoringNewLines("hello");
            assertThat(exit.err()).startsWith("to stderr");
        }
    }

    @Test
    void aSignalReachesTheProgramAndLeavesAWholeFile() {
        try (Fork fork = recording("signalled")) {
            fork.awaitOutput("running").process().destroy();
            Exit exit = fork.exit();
            assertThat(exit.code()).isEqualTo(128 + 15);
            assertThat(exit.out()).contains("hook ran");
        }
        assertThat(Recording.read(directory.resolve("signalled")).end()).isNotNull();
    }

    @Test
    void theDemoExplainsPredictsChecksAndReports() {
        String page =
                Fork.tenure(directory, "demo", "--dir", "shown").succeeded().out();

        assertThat(page)
                .containsSubsequence("of promotion comes from QuoteCache.remember", "Predicted", "Real", "demo.html");
        assertThat(directory.resolve("shown/demo.html")).isNotEmptyFile();
        assertThat(Fork.tenure(directory, "demo", "--dir", "shown").failure(1)).contains("exists");
    }

    /** Every released version of the format keeps a sample here, and opens for ever. */
    @ParameterizedTest
    @CsvSource({
        "version-1.tenure, 17, 1, 2, 169869312, 621723616",
        "version-2.tenure, 115, 0, 18, 377867776, 3135433328"
    })
    void aRecordingOfEachReleasedFormatOpensWhole(
            String name, int young, int full, int cycles, long promoted, long allocated) {
        JsonNode json = Fork.tenure(
                        directory,
                        "explain",
                        Built.PROGRAMS.resolve("recordings").resolve(name),
                        "--json")
                .json();

        assertThat(json.get("cutShort").asBoolean()).isFalse();
        assertThat(json.at("/measured/youngCollections").asInt()).isEqualTo(young);
        assertThat(json.at("/measured/fullCollections").asInt()).isEqualTo(full);
        assertThat(json.at("/measured/concurrentCycles").asInt()).isEqualTo(cycles);
        assertThat(json.at("/measured/promotedBytes").asLong()).isEqualTo(promoted);
        assertThat(json.get("allocatedBytes").asLong()).isEqualTo(allocated);
    }

    private static Fork recording(String ending) {
        return Fork.start(
                directory,
                Fork.tenureCommand(),
                "record",
                "-o",
                ending,
                "--",
                Jdk.current().java(),
                "-cp",
                Built.PROGRAMS,
                Ending.class.getName(),
                ending);
    }
}
