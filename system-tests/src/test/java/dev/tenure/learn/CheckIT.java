package dev.tenure.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.demo.lab.Troubled;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CheckIT {
    private static final List<String> H100 = List.of("-Xms100m", "-Xmx100m", "-Xmn40m");

    @TempDir
    Path directory;

    private Fork troubled(Jdk jdk, List<?> flags, String... troubles) {
        return Fork.start(
                        directory,
                        jdk.java(),
                        flags,
                        "-cp",
                        Built.DEMO_APPS,
                        Troubled.class.getName(),
                        List.of(troubles))
                .awaitOutput("ready");
    }

    private JsonNode check(Object target) {
        return Fork.tenure(directory, "check", "--json", target).json();
    }

    private JsonNode checkLive(Jdk jdk, List<?> flags, String... troubles) {
        try (Fork target = troubled(jdk, flags, troubles)) {
            return check(target.pid());
        }
    }

    private static List<String> problems(JsonNode check) {
        return check.get("problems").findValuesAsText("kind");
    }

    private static JsonNode row(JsonNode check, String name) {
        return check.get("comparisons")
                .get(check.get("comparisons").findValuesAsText("name").indexOf(name));
    }

    /** {@code benchmarks/run sizes} tries 200 on each. */
    @Test
    void theRulesGiveTheSizesOfRealJvms() {
        List<Object> homes = Jdk.recordable().stream()
                .<Object>map(jdk -> List.of("--java", jdk.home()))
                .toList();
        Path benchmarks = Built.ROOT.resolve("benchmarks/suite/target/benchmarks.jar");
        Exit exit = Fork.run(
                directory,
                Jdk.current().java(),
                "-Dtenure.root=" + Built.ROOT,
                "-jar",
                benchmarks,
                "sizes",
                "--combinations",
                24,
                homes);

        assertThat(exit.succeeded().out()).containsPattern("\\| 24 \\| \\d+ \\| 24 \\|");
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void aFreshJvmHasWhatTheRulesGive(Jdk jdk) {
        JsonNode check = checkLive(jdk, List.of("-XX:+UseParallelGC", "-Xms99m", "-Xmx1g"));

        for (String name : List.of("initial-heap", "max-heap", "max-young", "max-old", "eden", "survivor", "old")) {
            assertThat(row(check, name).get("jvm"))
                    .as(name)
                    .isEqualTo(row(check, name).get("rules"));
        }
        // A third of 99 MB, rounded, and an eighth of that.
        assertThat(row(check, "survivor").get("jvm").asLong()).isEqualTo(4 << 20);
        assertThat(row(check, "survivor").get("reason").asText()).contains("InitialSurvivorRatio");
        assertThat(problems(check)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void findsWhatGoesWrongInALiveJvm(Jdk jdk) {
        JsonNode check = checkLive(
                jdk, List.of("-XX:+UseSerialGC", H100, "-XX:MaxGCPauseMillis=50", "-XX:MaxRAM=100m"), "overflow", "gc");

        assertThat(problems(check))
                .containsExactly(
                        "heap-too-large",
                        "system-gc",
                        "survivor-overflow",
                        "collapsed-threshold",
                        "full-collections",
                        "ignored-flags");
        assertThat(check.at("/fullCollections/System.gc()").asInt()).isOne();
        assertThat(row(check, "tenuring-threshold").get("rules").asInt()).isOne();
        assertThat(row(check, "tenuring-threshold").get("jvm").asInt()).isOne();
    }

    @Test
    void disabledExplicitGcMattersOnlyWithDirectBuffers() {
        List<?> flags = List.of("-XX:+UseG1GC", H100, "-XX:+DisableExplicitGC");

        assertThat(problems(checkLive(Jdk.current(), flags, "healthy"))).isEmpty();
        assertThat(problems(checkLive(Jdk.current(), flags, "direct"))).containsExactly("direct-buffers");
    }

    @Test
    void aRecordingAndALogOfOneRunAgree() {
        List<?> flags = List.of(
                "-XX:+UseSerialGC", H100, Recorded.agent("out=run.tenure"), "-Xlog:gc*,gc+age=trace:file=gc.log");
        try (Fork target = troubled(Jdk.current(), flags, "overflow", "gc", "gc")) {
            target.tell("");
            target.exit().succeeded();
        }
        JsonNode recorded = check("run.tenure");
        JsonNode logged = check(List.of("gc.log", "--", H100));

        for (JsonNode check : List.of(recorded, logged)) {
            assertThat(problems(check))
                    .containsExactlyInAnyOrder(
                            "full-collections", "system-gc", "survivor-overflow", "collapsed-threshold");
            assertThat(check.at("/fullCollections/System.gc()").asInt()).isEqualTo(2);
            assertThat(row(check, "eden").get("jvm").asLong())
                    .isEqualTo(row(check, "eden").get("rules").asLong())
                    .isEqualTo(32 << 20);
        }
        assertThat(recorded.get("fullCollections")).isEqualTo(logged.get("fullCollections"));
        assertThat(Fork.tenure(directory, "check", "run.tenure")
                        .succeeded()
                        .out()
                        .lines())
                .allMatch(line -> line.length() <= 100)
                .anyMatch(line -> line.matches("Eden +27 MB +32 MB +32 MB +\\(\\d\\)"));
    }

    @Test
    void refusesBadInputInOneLine() throws IOException {
        Files.writeString(directory.resolve("notes.txt"), "hello\n");

        assertThat(Fork.tenure(directory, "check", "gone.tenure").failure(1)).contains("does not exist");
        assertThat(Fork.tenure(directory, "check", "notes.txt").failure(1)).contains("neither a recording nor");
        assertThat(Fork.tenure(directory, "check", "999999999").failure(1)).contains("No process");
    }
}
