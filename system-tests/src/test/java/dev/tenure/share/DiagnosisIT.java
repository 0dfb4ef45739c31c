package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.share.Troubled;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each problem is provoked in a real JVM, and comes first in every source that can show it. */
class DiagnosisIT {
    private static final String JFR = "-XX:StartFlightRecording=filename=run.jfr";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "healthy, -XX:+UseSerialGC -Xms256m -Xmx256m, ''",
        "exhausted, -XX:+UseSerialGC, heap-exhausted",
        "exhausted, -XX:+UseG1GC, heap-exhausted",
        "filling, -XX:+UseParallelGC -Xmn8m, heap-filling",
        "humongous, -XX:+UseG1GC -Xms256m -Xmx256m, humongous",
        "explicit, -XX:+UseParallelGC -Xms256m -Xmx256m, system-gc",
        "classes, -XX:+UseSerialGC -Xms256m -Xmx256m -XX:MetaspaceSize=6m, metaspace",
        "premature, -XX:+UseSerialGC, survivor-overflow|collapsed-threshold"
    })
    void aRecordingItsLogAndItsJfrFileAgree(String trouble, String flags, String kind) {
        Recorded recorded = record(Jdk.current(), trouble, flags);

        assertThat(first("explain", recorded.file())).matches(kind);
        assertThat(first("check", recorded.log())).matches(kind);
        assertThat(first("explain", directory.resolve("run.jfr"))).matches(kind);
    }

    /** Young is large enough that no collection comes before JFR has started. */
    @ParameterizedTest
    @ValueSource(strings = {"Serial", "Parallel", "G1"})
    void theyGiveTheSameCountsAndPromotion(String collector) {
        Recorded recorded = record(Jdk.current(), "crowded", "-XX:+Use" + collector + "GC -Xms320m -Xmx320m -Xmn96m");
        JsonNode log = explain(recorded.log());

        for (Path file : List.of(recorded.file(), directory.resolve("run.jfr"))) {
            JsonNode other = explain(file);
            // The hooks that end the two recordings run beside each other, and may bring on one more.
            for (String count : List.of("/measured/youngCollections", "/measured/fullCollections")) {
                assertThat(other.at(count).asLong())
                        .as(file + count)
                        .isCloseTo(log.at(count).asLong(), within(1L));
            }
            assertThat(other.at("/measured/promotedBytes").asLong())
                    .as("" + file)
                    .isCloseTo(log.at("/measured/promotedBytes").asLong(), withinPercentage(10));
            assertThat(other.at("/problems/0/kind").asText()).matches("survivor-overflow|collapsed-threshold");
        }
    }

    @Test
    void collectionsForTheCodeCacheAreNamed() {
        Optional<Jdk> recent =
                Jdk.all().stream().filter(jdk -> jdk.feature() >= 21).findFirst();
        assumeTrue(recent.isPresent(), "older JDKs free compiled code without a collection");
        Recorded recorded = record(
                recent.get(),
                "healthy",
                "-XX:+UseSerialGC -Xms512m -Xmx512m -XX:ReservedCodeCacheSize=8m -XX:SweeperThreshold=1");

        assertThat(first("explain", recorded.file())).isEqualTo("code-cache");
        assertThat(first("explain", recorded.log())).isEqualTo("code-cache");
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseZGC, allocation-stall",
        "-XX:+UseShenandoahGC -XX:-ShenandoahPacing, degenerated",
        "-XX:+UseG1GC -Xmn24m -XX:-G1UsePreventiveGC, evacuation-failure"
    })
    void aCollectorThatRunsOutOfRoomIsNamed(String flags, String kind) {
        runUnrecorded(Jdk.current(), flags);

        assertThat(first("explain", directory.resolve("gc.log"))).isEqualTo(kind);
        assertThat(first("check", directory.resolve("run.jfr"))).isEqualTo(kind);
    }

    @Test
    void theFailuresOfCmsAreNamed() {
        Optional<Jdk> old =
                Jdk.all().stream().filter(jdk -> jdk.feature() == 11).findFirst();
        assumeTrue(old.isPresent(), "CMS needs JDK 11");
        runUnrecorded(old.get(), "-XX:+UseConcMarkSweepGC -Xmn8m");

        assertThat(first("explain", directory.resolve("gc.log"))).matches("concurrent-mode-failure|promotion-failure");
        assertThat(first("explain", directory.resolve("run.jfr"))).matches("concurrent-mode-failure|promotion-failure");
    }

    private Recorded record(Jdk jdk, String trouble, String flags) {
        Recorded recorded = Recorded.run(
                jdk,
                directory,
                "-Xms64m",
                "-Xmx64m",
                List.of(flags.split(" ", -1)),
                JFR,
                Troubled.class.getName(),
                trouble);
        recorded.exit().succeeded();
        return recorded;
    }

    private void runUnrecorded(Jdk jdk, String flags) {
        Fork.run(
                        directory,
                        jdk.java(),
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:+UnlockDiagnosticVMOptions",
                        List.of(flags.split(" ", -1)),
                        "-Xms64m",
                        "-Xmx64m",
                        "-Xlog:gc*:gc.log",
                        JFR,
                        "-cp",
                        Built.compiledForJava8(Troubled.class),
                        Troubled.class.getName(),
                        "crowded")
                .succeeded();
    }

    private JsonNode explain(Path file) {
        return Fork.tenure(directory, "explain", file, "--json").json();
    }

    private String first(String command, Path file) {
        return Fork.tenure(directory, command, file, "--json")
                .json()
                .at("/problems/0/kind")
                .asText();
    }
}
