package dev.tenure.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A sample of the lab. {@code benchmarks/run lab} runs all of it. */
class LabIT {
    @TempDir
    Path directory;

    private Map<String, JsonNode> lab(Object... arguments) {
        Map<String, JsonNode> results = new LinkedHashMap<>();
        Fork.tenure(directory, "lab", "--json", List.of(arguments))
                .json()
                .get("results")
                .forEach(result -> results.put(result.get("id").asText(), result));
        return results;
    }

    private static List<String> verdicts(Iterable<JsonNode> trials) {
        List<String> verdicts = new ArrayList<>();
        trials.forEach(trial -> verdicts.add(trial.get("verdict").asText()));
        return verdicts;
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void judgesClaimsOnEachJdk(Jdk jdk) {
        Map<String, JsonNode> results = lab(
                "--java",
                jdk.home(),
                "gc-roots",
                "demo-7mb-8mb",
                "survivor-overflow",
                "tail-recursion",
                "cms-fragmentation",
                "hot-thread-diagnosis",
                "oom-one-thread");

        assertThat(verdicts(results.values()))
                .containsExactly(
                        "holds",
                        "holds",
                        "holds",
                        "differs",
                        jdk.feature() < 14 ? "holds" : "not-applicable",
                        jdk.feature() <= 17 ? "holds" : "differs",
                        "holds");
        assertThat(verdicts(results.get("oom-one-thread").get("sides"))).containsExactly("holds", "differs");
        results.get("demo-7mb-8mb").get("exhibits").forEach(LabIT::simulatorKeepsStep);
        results.get("survivor-overflow").get("exhibits").forEach(LabIT::simulatorKeepsStep);
    }

    private static void simulatorKeepsStep(JsonNode replay) {
        assertThat(replay.get("model").findValuesAsText("kind"))
                .isEqualTo(replay.get("real").findValuesAsText("kind"));
        int last = replay.get("real").size() - 1;
        assertThat(replay.get("model").get(last).at("/heap/oldUsed").asLong())
                .isCloseTo(replay.get("real").get(last).at("/heap/oldUsed").asLong(), within(200L << 10));
    }

    @ParameterizedTest
    @CsvSource({
        "system-gc, -XX:+DisableExplicitGC, holds, differs",
        "soft-reference, -XX:SoftRefLRUPolicyMSPerMB=0, holds, differs",
        "lock-elision, -XX:-EliminateLocks, holds, differs",
        "dynamic-age, -XX:TargetSurvivorRatio=90, holds, differs",
        "class-unloading, -Xnoclassgc, holds, differs",
        "g1-humongous, -XX:+UseSerialGC, holds, not-applicable",
        "survivor-ratio-os, -XX:SurvivorRatio=8, differs, holds",
        "full-gc-needs-full-old, -XX:MaxMetaspaceSize=400m -XX:MetaspaceSize=300m, differs, holds"
    })
    void flagsFlipAVerdict(String id, String flags, String without, String with) {
        assertThat(verdicts(lab(id).values())).containsExactly(without);
        List<String> words = List.of(flags.split(" ", -1));
        assertThat(verdicts(lab(id, "--", words).values())).containsExactly(with);
    }

    @Test
    void theAgentCountsWhatWasEliminated() {
        JsonNode result = lab("ea-removes-allocation").get("ea-removes-allocation");
        JsonNode site = result.at("/exhibits/0/sites/0");

        assertThat(verdicts(result.get("sides"))).containsExactly("holds", "differs", "differs");
        assertThat(site.get("eliminatedBytes").asLong())
                .isGreaterThan(10 * site.get("allocatedBytes").asLong());
    }

    @Test
    void printsALessonWhoseCommandRuns() {
        String lesson =
                Fork.tenure(directory, "lab", "promotion-guarantee").succeeded().out();
        String command = lesson.replaceFirst("(?s).*?\nCommand +(.*?)\nPredicted.*", "$1");

        assertThat(lesson).contains("Claim ", "Observed ", "Verdict ", "Rule ", "only when", "model  full", "[####");
        assertThat(Fork.run(directory, "sh", "-c", command).succeeded().out()).contains("became full: true");
    }

    @Test
    void theSourceRunsAlone() throws IOException {
        Path file = directory.resolve("Ageing.java");
        Files.writeString(
                file,
                Fork.tenure(directory, "lab", "age-threshold", "--source")
                        .succeeded()
                        .out());
        Jdk oldest = Jdk.all().get(0);

        Fork.run(directory, oldest.tool("javac"), file).succeeded();
        assertThat(Fork.run(directory, oldest.java(), "-XX:+UseSerialGC", "-Xmx64m", "Ageing")
                        .succeeded()
                        .out())
                .contains("collections: 16");
    }

    @Test
    void aBadJavaIsAnErrorAndTheOthersStillRun() {
        Exit exit = Fork.tenure(
                directory,
                "lab",
                "reference-cycle",
                "--brief",
                "--java",
                directory,
                "--java",
                Jdk.current().home());

        assertThat(exit.code()).isOne();
        assertThat(exit.err()).contains("is not a Java home");
        assertThat(exit.out()).containsPattern("reference-cycle +holds");
    }

    @Test
    void aCrashIsNoVerdictAndTheOthersStillRun() throws IOException {
        Exit exit = Fork.tenure(
                directory, "lab", "oom-heap", "reference-cycle", "--json", "--", "-XX:+ExitOnOutOfMemoryError");
        JsonNode json = new ObjectMapper().readTree(exit.out());

        assertThat(exit.code()).isOne();
        assertThat(json.get("results").findValuesAsText("id")).containsExactly("reference-cycle");
        assertThat(json.get("errors").findValuesAsText("id")).containsExactly("oom-heap");
        assertThat(exit.err()).contains("oom-heap failed", "OutOfMemoryError");
    }

    @Test
    void refusesBadInputInOneLine() {
        assertThat(Fork.tenure(directory, "lab", "dinamic-age").failure(1)).contains("Did you mean dynamic-age?");
        assertThat(Fork.tenure(directory, "lab", "--source").failure(2)).contains("Name one experiment");
        assertThat(Fork.tenure(directory, "lab", "permgen", "--", "-XX:+NoSuchFlag")
                        .err())
                .contains("Unrecognized VM option 'NoSuchFlag'");
        assertThat(Fork.tenure(directory, "lab", "oom-heap", "--timeout", "1ms").err())
                .contains("did not end within 1 ms");
    }
}
