package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Tally;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.EveryKind;
import dev.tenure.programs.agent.ManyThreads;
import dev.tenure.programs.agent.Mixture;
import dev.tenure.programs.agent.NonEscaping;
import dev.tenure.programs.agent.QuietThreads;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The samples add up to what the JVM counted, and taking them changes nothing. */
class SamplingIT {
    private static final String JDKS = "dev.tenure.harness.Jdk#recordable";

    private static final String SAMPLERS = "dev.tenure.harness.Recorded#samplers";

    @TempDir
    Path directory;

    /** Compiling in the foreground makes C2 take over at the same call in both runs. */
    @ParameterizedTest
    @MethodSource(SAMPLERS)
    void everyKindOfAllocationAddsUpToWhatARunWithoutTheAgentAllocates(Jdk jdk, String sampler) {
        List<String> program = List.of("-Xbatch", "-XX:+UseSerialGC", "-Xmx256m", EveryKind.class.getName());
        List<String[]> plain = Fork.run(directory, jdk.java(), "-cp", Built.PROGRAMS, program)
                .succeeded()
                .out()
                .lines()
                .map(line -> line.split(" ", -1))
                .toList();
        List<String> repeat =
                plain.stream().flatMap(kind -> Stream.of(kind[0], kind[1])).toList();

        RecordedRun run = RecordedRun.read(
                Recorded.withOptions(sampler + ",interval=32k,rate=100000", jdk, directory, program, repeat)
                        .quietly()
                        .file());

        assertThat(plain).hasSize(16);
        SoftAssertions.assertSoftly(softly -> plain.forEach(kind -> {
            long truth = Long.parseLong(kind[2]);
            Estimate estimate = Recorded.under(run, kind[0]).allocated();
            // Five standard deviations, and a little for where the compiler happened to take over.
            softly.assertThat(estimate.bytes())
                    .as(kind[0])
                    .isCloseTo(truth, within(5 * estimate.margin() / 2 + truth / 25));
            softly.assertThat(estimate.margin()).as(kind[0]).isLessThan(truth / 2);
        }));
    }

    /** Before JDK 25, the JVM charges the first allocation after a collection with the thread's whole unused buffer. */
    @ParameterizedTest
    @MethodSource(JDKS)
    void theFirstAllocationOfAQuietThreadAfterACollectionIsNotFavoured(Jdk jdk) {
        RecordedRun run = RecordedRun.read(Recorded.withOptions(
                        ",interval=8k,rate=100000",
                        jdk,
                        directory,
                        "-XX:+UseG1GC",
                        "-Xmn16m",
                        QuietThreads.class.getName())
                .quietly()
                .file());

        assertThat(List.of("first", "second"))
                .allSatisfy(method -> assertThat(
                                Recorded.under(run, method).allocated().bytes())
                        .as(method)
                        .isBetween(1L, 3 * QuietThreads.BYTES_EACH));
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void smallObjectsAmongLargeArraysGetTheirShare(Jdk jdk) {
        RecordedRun run = RecordedRun.read(Recorded.withOptions(",rate=100000", jdk, directory, Mixture.class.getName())
                .quietly()
                .file());

        assertThat(List.of("large", "medium", "small", "byReference", "cloned")).allSatisfy(way -> {
            Estimate estimate = Recorded.under(run, way).allocated();
            assertThat(estimate.bytes())
                    .as(way)
                    .isCloseTo(Mixture.BYTES_EACH, within(5 * estimate.margin() / 2 + Mixture.BYTES_EACH / 10));
            assertThat(estimate.margin()).isLessThan(Mixture.BYTES_EACH / 4);
        });
    }

    @Test
    void withoutTheProbesWhatC2RemovedIsUnknown() {
        Recorded recorded = Recorded.run(Jdk.current(), directory, "-Xbatch", NonEscaping.class.getName())
                .quietly();
        JsonNode json =
                Fork.tenure(directory, "explain", recorded.file(), "--json").json();

        assertThat(Long.parseLong(recorded.exit().out().split(" ", -1)[0])).isLessThan(10_000_000);
        assertThat(json.get("sampler").asText()).isEqualTo("jvm");
        assertThat(json.get("eliminatedBytes").isNull()).isTrue();
        assertThat(Fork.tenure(directory, "sites", recorded.file(), "--by", "eliminated")
                        .failure(1))
                .contains("--sampler probes");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void escapeAnalysisStillWorksAndWhatItRemovedIsCounted(Jdk jdk) {
        Recorded recorded = Recorded.withProbes(jdk, directory, "-Xbatch", NonEscaping.class.getName())
                .quietly();
        String[] printed = recorded.exit().out().strip().split(" ", -1);
        Tally points = Recorded.under(RecordedRun.read(recorded.file()), "distances");
        Estimate all = points.allocated().plus(points.eliminated());

        // Ten million points and pairs, of 24 bytes each, would be 480 MB.
        assertThat(Long.parseLong(printed[0])).isLessThan(10_000_000);
        assertThat(all.bytes()).isCloseTo(48 * Long.parseLong(printed[1]), within(5 * all.margin() / 2));
        assertThat(points.eliminated().bytes())
                .isGreaterThan(5 * points.allocated().bytes());
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void onlyC2InlinesTheProbeAndOnlyC1CompilesTheSampler(Jdk jdk) {
        String compiled = Recorded.withOptions(
                        ",sampler=probes,interval=1k,rate=1000000",
                        jdk,
                        directory,
                        "-Xbatch",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+PrintCompilation",
                        "-XX:+PrintInlining",
                        NonEscaping.class.getName())
                .exit()
                .succeeded()
                .out();

        assertThat(compiled.lines().filter(line -> line.contains("TenureProbe::instance")))
                .anyMatch(line -> line.contains("jsr"))
                .anyMatch(line -> line.contains("force inline"));
        assertThat(compiled.lines().filter(line -> line.contains("made not compilable on level 4")))
                .anyMatch(line -> line.contains("dev.tenure.agent."))
                .noneMatch(line -> line.contains("dev.tenure.programs."));
    }

    @ParameterizedTest
    @MethodSource(SAMPLERS)
    void manyThreadsAreSampledLikeOne(Jdk jdk, String sampler) {
        Recorded recorded = Recorded.withOptions(
                        sampler,
                        jdk,
                        directory,
                        ManyThreads.class.getName(),
                        jdk.feature() >= 21 ? "virtual" : "platform")
                .quietly();
        Estimate work =
                Recorded.under(RecordedRun.read(recorded.file()), "work").allocated();

        assertThat(recorded.exit().out()).startsWith("true");
        assertThat(work.bytes()).isCloseTo(400_000_000, within(5 * work.margin() / 2 + 8_000_000));
    }
}
