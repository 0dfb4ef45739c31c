package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.gclog.GcLog;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.share.Churn;
import dev.tenure.programs.share.OddNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of real JVMs, against their own counters and against a recording of the same run. */
class GcLogIT {
    private static final long CHURNED_BYTES = 300_000L * 1_048;

    @TempDir
    static Path classes;

    @TempDir
    Path directory;

    @BeforeAll
    static void compileForJdk8() {
        Path source = Built.ROOT.resolve(
                "system-tests/src/test/java/" + Churn.class.getName().replace('.', '/') + ".java");
        String[] javac = {"--release", "8", "-Xlint:-options", "-proc:none", "-d", classes.toString(), source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();
    }

    static Stream<Arguments> generational() {
        return Jdk.all().stream()
                .flatMap(jdk -> Stream.of("Serial", "Parallel", "G1", "CMS")
                        .filter(collector -> !collector.equals("CMS") || jdk.feature() < 14)
                        .map(collector -> arguments(jdk, collector)));
    }

    @ParameterizedTest
    @MethodSource
    void generational(Jdk jdk, String collector) {
        Exit run = churn(jdk, collector.replace("CMS", "ConcMarkSweep"), "40m").succeeded();
        GcSummary log = read("gc.log");

        assertThat(log.jvm().collectorNames()).isEqualTo(collector);
        assertThat(log.youngCollections()).isEqualTo(count(run, "Copy|PS Scavenge|G1 Young Generation|ParNew"));
        if (!collector.equals("CMS")) {
            assertThat(log.fullCollections()).isEqualTo(count(run, "MarkSweepCompact|PS MarkSweep|G1 Old Generation"));
        }
        assertThat(log.allocatedBytes()).isCloseTo(CHURNED_BYTES, withinPercentage(8));
        // Only the quarter that is kept can be promoted, and much of it is. G1 turns whole regions old when it fails.
        if (log.failures().isEmpty()) {
            assertThat(log.promotedBytes()).isBetween(CHURNED_BYTES / 20, CHURNED_BYTES / 3);
        }
        assertThat(log.extent().unknown().lines())
                .as(log.extent().unknown().first())
                .isZero();
        assertThat(log.fullerLogging()).isNull();
        if (jdk.feature() > 8) {
            GcSummary bare = read("bare.log");
            assertThat(bare.pauses()).isEqualTo(log.pauses());
            assertThat(bare.byCause()).isEqualTo(log.byCause());
        }
    }

    static Stream<Arguments> concurrent() {
        return Jdk.recordable().stream().flatMap(jdk -> Stream.of(arguments(jdk, "Z"), arguments(jdk, "Shenandoah")));
    }

    @ParameterizedTest
    @MethodSource
    void concurrent(Jdk jdk, String collector) {
        Exit run = churn(jdk, collector, "600m");
        assumeFalse(run.err().contains("Could not create") || run.out().contains("not supported"), "not in this build");
        GcSummary log = read("gc.log");

        assertThat(log.jvm().collector().isConcurrent()).isTrue();
        // A cycle may begin between the reading of the counters and the exit.
        assertThat(log.pauses().count())
                .isCloseTo(count(run.succeeded(), ".* Pauses"), within(8L))
                .isPositive();
        assertThat(log.concurrentCycles())
                .isCloseTo(count(run, ".* Cycles"), within(2L))
                .isPositive();
        assertThat(log.promotedBytes()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "G1"})
    void agreesWithTheRecordingOfTheSameRun(String collector) {
        // Old has room for all, so G1 runs no mixed collection: one that is reported late can be told only by guessing.
        Fork.run(
                        directory,
                        Jdk.current().java(),
                        "-XX:+Use" + collector + "GC",
                        "-Xms600m",
                        "-Xmx600m",
                        "-Xmn24m",
                        "-Xlog:gc*:file=gc.log",
                        "-javaagent:" + Built.AGENT + "=out=run.tenure",
                        "-cp",
                        Built.PROGRAMS,
                        OddNames.class.getName())
                .succeeded();
        JsonNode logged = Sample.explain(directory.resolve("gc.log"));
        JsonNode recorded = Sample.explain(directory.resolve("run.tenure"));

        assertThat(logged.get("collector")).isEqualTo(recorded.get("collector"));
        // The log also has what ran while the agent started and stopped.
        for (String key : List.of("youngCollections", "fullCollections")) {
            assertThat(logged.at("/measured/" + key).asLong())
                    .isCloseTo(recorded.at("/measured/" + key).asLong(), within(1L));
        }
        assertThat(logged.at("/measured/promotedBytes").asLong())
                .isCloseTo(recorded.at("/measured/promotedBytes").asLong(), withinPercentage(10));
    }

    @Test
    void explainsALogAndOneOfItsCollections() throws IOException {
        Files.writeString(
                directory.resolve("out.txt"),
                "Starting\n" + Files.readString(Sample.under("Serial").log()) + "Bye\n");

        Exit whole = Fork.tenure(directory, "explain", "out.txt").succeeded();
        assertThat(whole.out()).startsWith("Serial paused").contains("survivor-overflow", "tenure record");
        assertThat(whole.out().lines()).allMatch(line -> line.length() <= 100);
        assertThat(whole.err()).hasLineCount(1).contains("2 unknown lines");
        assertThat(Fork.tenure(directory, "explain", "out.txt", "--gc", 3)
                        .succeeded()
                        .out())
                .contains("GC 3: Young, Allocation Failure", "of age 1");
    }

    @Test
    void namesAFileThatIsNeither() throws IOException {
        Files.writeString(directory.resolve("notes.txt"), "Buy milk\n");

        assertThat(Fork.tenure(directory, "explain", "notes.txt").failure(1)).contains("notes.txt is neither");
    }

    private Exit churn(Jdk jdk, String collector, String heap) {
        List<String> logging = jdk.feature() == 8
                ? List.of(
                        "-Xloggc:gc.log",
                        "-XX:+PrintGCDetails",
                        "-XX:+PrintTenuringDistribution",
                        "-XX:+PrintHeapAtGC",
                        "-XX:+PrintReferenceGC",
                        "-XX:+PrintGCDateStamps")
                : List.of("-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags", "-Xlog:gc:file=bare.log:none");
        return Fork.run(
                directory,
                jdk.java(),
                "-XX:+Use" + collector + "GC",
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:TieredStopAtLevel=1",
                logging,
                "-cp",
                classes,
                Churn.class.getName());
    }

    private GcSummary read(String name) {
        return GcLog.read(List.of(directory.resolve(name)));
    }

    private static long count(Exit run, String beans) {
        return run.out()
                .lines()
                .map(line -> line.split("="))
                .filter(bean -> bean[0].matches(beans))
                .mapToLong(bean -> Long.parseLong(bean[1]))
                .sum();
    }
}
