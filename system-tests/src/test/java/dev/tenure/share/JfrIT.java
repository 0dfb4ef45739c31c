package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.share.ManyStacks;
import dev.tenure.programs.share.Retired;
import dev.tenure.programs.share.Troubled;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** JFR files from real JVMs, against the GC log of the same run and against arithmetic. */
class JfrIT {
    @TempDir
    Path directory;

    /** Not every build of JDK 8 has JFR. */
    static Stream<Jdk> withJfr() {
        return Jdk.all().stream().filter(jdk -> Files.exists(Path.of(jdk.tool("jfr"))) || jdk.feature() > 8);
    }

    private void run(Jdk jdk, String trouble, String... flags) {
        Fork.run(
                        directory,
                        jdk.java(),
                        jdk.feature() == 8 ? List.of("-Xloggc:gc.log", "-XX:+PrintGCDetails") : "-Xlog:gc*:gc.log",
                        // Throttled, JFR may miss most of a program that runs for under a second.
                        "-XX:StartFlightRecording=settings=profile,filename=run.jfr"
                                + (jdk.feature() >= 17 ? ",jdk.ObjectAllocationSample#throttle=off" : ""),
                        List.of(flags),
                        "-cp",
                        Built.compiledForJava8(Troubled.class),
                        Troubled.class.getName(),
                        trouble)
                .succeeded();
    }

    private Exit tenure(Object... words) {
        return Fork.tenure(directory, words);
    }

    /** The program allocates 1,500,000 arrays of 1,016 bytes, and nothing else of note. */
    @ParameterizedTest
    @MethodSource("withJfr")
    void tellsWhatIsAllocatedAndPromoted(Jdk jdk) {
        run(jdk, "crowded", "-XX:+UseG1GC", "-Xms320m", "-Xmx320m", "-Xmn96m");

        JsonNode explained = tenure("explain", "run.jfr", "--json").json();
        long promoted = tenure("explain", "gc.log", "--json")
                .json()
                .at("/measured/promotedBytes")
                .asLong();
        assertThat(explained.at("/measured/promotedBytes").asLong()).isCloseTo(promoted, withinPercentage(10));
        assertThat(explained.at("/promotedTypes/0/type").asText()).isEqualTo("byte[]");
        assertThat(explained.at("/promotedTypes/0/promotedBytes").asLong()).isCloseTo(promoted, withinPercentage(15));
        assertThat(explained.at("/longestPauses/0/millis").asDouble()).isPositive();

        JsonNode site = tenure("sites", "run.jfr", "--json").json().at("/sites/0");
        assertThat(site.get("caller").asText()).contains("Troubled.churn");
        assertThat(site.get("allocatedBytes").asLong()).isCloseTo(1_524_000_000L, withinPercentage(10));
        assertThat(List.of(site.get("promotedBytes"), site.get("headerBytes"))).allMatch(JsonNode::isNull);
    }

    @Test
    void aThreadsFirstSampleDoesNotCountWhatItAllocatedBeforeTheRecordingOrInAGap() throws IOException {
        Fork.run(
                        directory,
                        Jdk.current().java(),
                        "-Xmx128m",
                        "-cp",
                        Built.PROGRAMS,
                        Retired.class.getName(),
                        "a.jfr",
                        "b.jfr")
                .succeeded();

        long total = 0;
        for (JsonNode site : tenure("sites", "b.jfr", "a.jfr", "--json").json().get("sites")) {
            total += site.get("allocatedBytes").asLong();
        }
        assertThat(total).isBetween(Retired.RECORDED_BYTES, 3 * Retired.RECORDED_BYTES);

        // The JDK's reader would end in silence at the second chunk, whose constants are no longer where it says.
        byte[] second = Files.readAllBytes(directory.resolve("b.jfr"));
        second[22] ^= 4;
        Files.write(directory.resolve("a.jfr"), second, StandardOpenOption.APPEND);
        assertThat(tenure("sites", "a.jfr").failure(1)).contains("damaged");
    }

    @Test
    void findsALeakAndItsLineButNotACacheThatHasWarmed() throws IOException {
        run(Jdk.current(), "filling", "-XX:+UseG1GC", "-Xmx128m");
        assertThat(tenure("leaks", "gc.log", "--fail").code()).isEqualTo(3);
        JsonNode leaks = tenure("leaks", "run.jfr", "--json").json();
        assertThat(leaks.get("verdict").asText()).isEqualTo("leak");
        // 30 rounds of 1,500 arrays of 1,016 bytes, beside what the JVM and JFR hold.
        assertThat(leaks.at("/suspects/0/heldBytes").asLong()).isBetween(45_720_000L, 60_000_000L);
        assertThat(leaks.at("/oldObjects/0/stack/0").asText()).contains("Troubled.fill");
        tenure("report", "run.jfr").succeeded();
        assertThat(Files.readString(directory.resolve("run.html")))
                .contains("Flame graph", "The longest pauses", "long[] from Troubled.fill");
        assertThat(tenure("export", "run.jfr").succeeded().out()).contains("Troubled.fill");
        assertThat(tenure("export", "run.jfr", "--format", "csv").succeeded().out())
                .contains(",full,Full,System.gc(),");

        run(Jdk.current(), "warming", "-XX:+UseG1GC", "-Xmx128m");
        assertThat(tenure("leaks", "run.jfr", "--json").json().get("verdict").asText())
                .isEqualTo("no-leak");
    }

    @Test
    void aFileAsPeopleKeepItGivesTheSameOrSaysWhatIsWrong() throws IOException {
        run(Jdk.current(), "explicit", "-XX:+UseSerialGC", "-Xms256m", "-Xmx256m");
        byte[] whole = Files.readAllBytes(directory.resolve("run.jfr"));
        JsonNode clean = tenure("explain", "run.jfr", "--json").json();
        assertThat(clean.at("/measured/fullCollections").asInt()).isEqualTo(10);

        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(directory.resolve("run.gz")))) {
            out.write(whole);
        }
        assertThat(tenure("explain", "run.gz", "--json").json()).isEqualTo(clean);
        assertThat(tenure("explain", "run.gz", "run.jfr", "--json").json())
                .as("the same chunk twice")
                .isEqualTo(clean);

        Files.write(directory.resolve("cut.jfr"), Arrays.copyOf(whole, whole.length / 2));
        assertThat(tenure("explain", "cut.jfr").failure(1)).contains("cut short");
        byte[] damaged = whole.clone();
        Arrays.fill(damaged, 100, damaged.length / 2, (byte) 0xff);
        Files.write(directory.resolve("damaged.jfr"), damaged);
        assertThat(tenure("explain", "damaged.jfr").failure(1)).contains("damaged");
        assertThat(tenure("explain", "run.jfr", "gc.log").failure(1)).contains("one kind at a time");
        assertThat(tenure("tune", "run.jfr").failure(1)).contains("JFR file");

        Files.move(directory.resolve("run.jfr"), directory.resolve("first.jfr"));
        run(Jdk.current(), "explicit", "-XX:+UseSerialGC");
        assertThat(tenure("explain", "first.jfr", "run.jfr").failure(1)).contains("several JVMs");
    }

    /** Such stacks are left out of what the JDK's reader is given, unless the command needs them. */
    @Test
    void manyStacksChangeNothingInTheCollections() throws IOException {
        Fork.run(
                        directory,
                        Jdk.current().java(),
                        "-XX:+UseG1GC",
                        "-XX:FlightRecorderOptions=maxchunksize=2m",
                        "-XX:StartFlightRecording=settings=profile,filename=run.jfr",
                        "-cp",
                        Built.PROGRAMS,
                        ManyStacks.class.getName())
                .succeeded();
        assertThat(Files.size(directory.resolve("run.jfr"))).isGreaterThan(4 << 20);

        assertThat(tenure("explain", "run.jfr", "--json")
                        .json()
                        .at("/measured/fullCollections")
                        .asInt())
                .isEqualTo(3);
        assertThat(tenure("leaks", "run.jfr", "--json")
                        .json()
                        .get("oldCollections")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void readsTheChunkThatAKilledJvmLeft() throws IOException {
        Path repository = directory.resolve("repository");
        try (Fork target = Fork.start(
                directory,
                Jdk.current().java(),
                "-XX:+UseSerialGC",
                "-XX:FlightRecorderOptions=repository=" + repository,
                "-XX:StartFlightRecording",
                "-cp",
                Built.PROGRAMS,
                Troubled.class.getName(),
                "waiting")) {
            target.awaitOutput("collected");
            try (Stream<Path> files = Files.walk(repository)) {
                Path chunk = files.filter(Files::isRegularFile).findFirst().orElseThrow();
                await().atMost(Fork.PATIENCE)
                        .until(() -> tenure("explain", chunk, "--json").out().contains("System.gc()"));
                target.process().destroyForcibly().onExit().join();

                JsonNode explained = tenure("explain", chunk, "--json").json();
                assertThat(explained.get("cutShort").asBoolean()).isTrue();
                assertThat(explained.at("/problems/0/kind").asText()).isEqualTo("system-gc");
            }
        }
    }
}
