package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.explain.Line;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Tally;
import dev.tenure.benchmarks.GcLogTotals;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Finalizing;
import dev.tenure.programs.agent.Generations;
import dev.tenure.programs.agent.LargeArrays;
import dev.tenure.simulator.PromotionRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deaths and promotions, held against the GC log and against what the programs are known to do. */
class SurvivalIT {
    private static final String JDKS = "dev.tenure.harness.Jdk#recordable";
    private static final long MB = 1 << 20;

    @TempDir
    Path directory;

    static Stream<Arguments> collectors() {
        return Jdk.recordable().stream()
                .flatMap(jdk -> Stream.of("Serial", "Parallel", "G1").map(name -> Arguments.of(jdk, name)));
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void collectionsAndPromotionAgreeWithTheLog(Jdk jdk, String collector) {
        // Small enough for old to be collected. G1 needs room to do that without failing to evacuate.
        String heap = collector.equals("G1") ? "240m" : "160m";
        Recorded recorded = Recorded.run(
                        jdk,
                        directory,
                        "-XX:+Use" + collector + "GC",
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-Xmn40m",
                        Generations.class.getName(),
                        "until-collected")
                .quietly();
        Explanation explanation = recorded.explanation();
        GcLogTotals log = recorded.gc();
        Estimate sites = explanation.sites().total().promoted();

        assertThat(explanation.run().recording().collector()).hasToString(collector);
        assertThat(explanation.measured().youngCollections()).isEqualTo(log.young());
        assertThat(explanation.measured().fullCollections()).isEqualTo(log.full());
        assertThat(explanation.coverage().missingCollections()).isZero();
        assertThat(explanation.measured().promotedBytes()).isCloseTo(log.promotedBytes(), withinPercentage(15));
        assertThat(sites.bytes())
                .isCloseTo(
                        explanation.measured().promotedBytes(), within(2 * sites.margin() + log.promotedBytes() / 8));
        assertThat(explanation.lines().get(0).caller().method()).isEqualTo("cached");
        assertThat(Recorded.under(explanation.run(), "garbage").promoted().bytes())
                .isLessThan(sites.bytes() / 20);
        // Ten thousand arrays of 1,016 bytes, less the few born after the last collection.
        Estimate permanent = Recorded.under(explanation.run(), "permanent").live();
        assertThat(permanent.bytes()).isCloseTo(10_000_000, within(2 * permanent.margin() + MB));
        if (explanation.run().sawOldCollection()) {
            assertRingLifetime(explanation.run());
        }
    }

    /** The ring turns once in 10,000 steps of 6,245 bytes. */
    private static void assertRingLifetime(RecordedRun run) {
        double[] lives = Arrays.stream(Recorded.samplesUnder(run, "cached"))
                .filter(sample -> run.recording().samples().deadBy(sample) != SampleTable.NEVER)
                .mapToDouble(sample -> (double) run.lifetimes().death(sample, 0.5)
                        - run.clock().birth(sample))
                .sorted()
                .toArray();
        assertThat(lives[lives.length / 2]).isCloseTo(62_450_000, withinPercentage(35));
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void anObjectThatOutlivesTheThresholdIsPromotedByAge(Jdk jdk) {
        Recorded recorded = Recorded.run(
                        jdk,
                        directory,
                        "-XX:+UseSerialGC",
                        "-Xms400m",
                        "-Xmx400m",
                        "-Xmn240m",
                        "-XX:SurvivorRatio=1",
                        "-XX:MaxTenuringThreshold=2",
                        Generations.class.getName())
                .quietly();
        Line first = recorded.explanation().lines().get(0);

        assertThat(first.caller().method()).isEqualTo("permanent");
        assertThat(first.tally().mainRule()).isEqualTo(PromotionRule.AGE_THRESHOLD);
        assertThat(first.age()).isEqualTo(2);
    }

    /** A finalizable object outlives the collection that finds it unreachable, and so does all that it holds. */
    @Test
    void whatWaitsForItsFinalizerCountsAsAlive() {
        Recorded recorded = Recorded.run(
                        Jdk.current(),
                        directory,
                        "-XX:+UseSerialGC",
                        "-Xms256m",
                        "-Xmx256m",
                        "-Xmn30m",
                        Finalizing.class.getName())
                .quietly();
        Estimate promoted =
                Recorded.under(RecordedRun.read(recorded.file()), "<init>").promoted();

        assertThat(recorded.gc().promotedBytes()).isGreaterThan(80 * MB);
        assertThat(promoted.bytes()).isCloseTo(recorded.gc().promotedBytes(), withinPercentage(40));
    }

    /** Each weak reference to one of these arrays would keep it until a full collection. */
    @ParameterizedTest
    @MethodSource(JDKS)
    void humongousArraysAreStillReclaimedEagerlyAndTheirDeathsAreSeen(Jdk jdk) {
        Recorded recorded = Recorded.run(
                        jdk, directory, "-XX:+UseG1GC", "-Xms200m", "-Xmx200m", LargeArrays.class.getName())
                .quietly();
        Explanation explanation = recorded.explanation();
        RecordedRun run = explanation.run();
        SampleTable samples = run.recording().samples();

        assertThat(recorded.gc().full()).isZero();
        assertThat(Recorded.under(run, "buffer").byRule()).containsOnlyKeys(PromotionRule.HUMONGOUS);
        assertThat(Recorded.under(run, "buffer").directToOld().bytes()).isCloseTo(450 * MB, within(MB));
        assertThat(Arrays.stream(Recorded.samplesUnder(run, "buffer"))
                        .filter(sample -> samples.deadBy(sample) != SampleTable.NEVER)
                        .count())
                .isGreaterThan(110);
        assertThat(Recorded.under(run, "table").live().bytes()).isCloseTo(20 * MB, within(MB));
        assertThat(explanation.measured().promotedBytes())
                .isCloseTo(recorded.gc().promotedBytes(), within(4 * MB));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseParallelGC"})
    void anArrayLargerThanEdenIsTooLarge(String collector) {
        Recorded recorded = Recorded.run(
                        Jdk.current(),
                        directory,
                        collector,
                        "-Xms200m",
                        "-Xmx200m",
                        "-Xmn20m",
                        LargeArrays.class.getName())
                .quietly();
        Tally table = Recorded.under(RecordedRun.read(recorded.file()), "table");

        assertThat(table.byRule()).containsOnlyKeys(PromotionRule.TOO_LARGE);
        assertThat(table.directToOld().bytes()).isCloseTo(20 * MB, within(1024L));
    }

    /** Whatever held a dead node from the old generation would drag its whole tree there. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void theAgentDoesNotMultiplyThePromotionOfLinkedStructures(String collector) throws IOException {
        List<Object> program =
                List.of(collector, "-Xms256m", "-Xmx256m", "-Xmn80m", "-jar", Built.WORKLOADS, "trees", "0.4");
        Path log = directory.resolve("plain.log");
        String plain = Fork.run(directory, Jdk.current().java(), GcLogTotals.option(log), program)
                .succeeded()
                .out();
        Recorded recorded = Recorded.run(Jdk.current(), directory, program).quietly();

        assertThat(recorded.exit().out()).startsWith(plain.substring(0, plain.indexOf(" wall_ms")));
        assertThat(GcLogTotals.read(log).promotedBytes()).isGreaterThan(40 * MB);
        // References on the heap double it. The benchmark holds the closer bound, on a quiet machine.
        assertThat(recorded.gc().promotedBytes())
                .isLessThan(GcLogTotals.read(log).promotedBytes() * 3 / 2);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void underZgcSitesAndCyclesAreKnownAndPromotionIsNot(Jdk jdk) {
        Recorded recorded = Recorded.run(jdk, directory, "-XX:+UseZGC", "-Xmx256m", Generations.class.getName())
                .quietly();
        JsonNode json =
                Fork.tenure(directory, "explain", recorded.file(), "--json").json();

        assertThat(json.get("collector").asText()).isEqualTo("ZGC");
        assertThat(json.get("allocatedBytes").asLong()).isCloseTo(624_500_000, withinPercentage(20));
        assertThat(json.at("/measured/concurrentCycles").asLong()).isPositive();
        assertThat(json.at("/measured/promotedBytes").isNull()).isTrue();
        assertThat(json.at("/sites/0/promotedBytes").isNull()).isTrue();
        assertThat(json.get("verdict").asText()).contains("ZGC does not show");
    }
}
