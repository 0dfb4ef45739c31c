package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exhaustive;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Ending;
import dev.tenure.programs.agent.Generations;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When recording goes wrong the application runs on, one line says why, and what was written can be read. */
class FailureIT {
    private static final String ENDING = Ending.class.getName();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "out=a,colour=red | unknown agent option 'colour'",
                "out=a,sampler=magic | sampler is jvm or probes",
                "out=missing/a | no such directory",
                "out=taken | taken exists"
            })
    void aWrongOptionOrFileCostsOneLine(String options, String cause) throws IOException {
        Files.writeString(directory.resolve("taken"), "precious");

        Exit exit = runWith(options, ENDING, "at-once").succeeded();

        assertThat(exit.out()).isEqualToIgnoringNewLines("ran");
        assertThat(exit.err()).hasLineCount(1).contains(cause, "runs unrecorded");
        assertThat(directory.resolve("taken")).hasContent("precious");
    }

    @Test
    void aSecondAgentIsIgnoredAndSpoilsNothing() {
        Exit exit = runWith(
                        "out=a,overwrite",
                        Recorded.agent("out=a,overwrite"),
                        Recorded.agent("out=b"),
                        ENDING,
                        "at-once")
                .succeeded();

        assertThat(exit.err().lines()).hasSize(2).allMatch(line -> line.endsWith("The second is ignored."));
        assertThat(RecordedRun.read(directory.resolve("a")).recording().end()).isNotNull();
        assertThat(directory.resolve("b")).doesNotExist();
    }

    @Test
    void onAnOldJdkItSaysSoAndTheApplicationRuns() {
        List<Jdk> old = Jdk.all().stream().filter(jdk -> jdk.feature() < 17).toList();
        assumeTrue(!old.isEmpty());
        for (Jdk jdk : old) {
            Exit exit = Fork.run(
                            directory,
                            jdk.java(),
                            Recorded.agent("out=a"),
                            "-cp",
                            Built.DEMO_APPS,
                            "dev.tenure.demo.shop.QuoteService",
                            10)
                    .succeeded();
            assertThat(exit.out()).startsWith("Priced 10 baskets");
            assertThat(exit.err()).hasLineCount(1).contains("needs JDK 17", "this is JDK " + jdk.feature());
        }
    }

    @Test
    void aFullDiskStopsTheRecordingAlone() {
        assumeTrue(Files.exists(Path.of("/dev/full")));

        Exit exit =
                runWith("out=/dev/full,overwrite", Generations.class.getName()).succeeded();

        assertThat(exit.out()).isEqualToIgnoringNewLines("20000");
        assertThat(exit.err()).hasLineCount(1).contains("the recording has stopped");
    }

    @Test
    void theFileIsNamedByPidAndTimeAndIsPrivateAndSaysThatNothingWasCollected() throws IOException {
        try (Fork fork = Fork.start(
                        directory,
                        Jdk.current().java(),
                        Recorded.agent("out=app-%p-%t.tenure"),
                        "-Xmn400m",
                        "-cp",
                        Built.PROGRAMS,
                        ENDING,
                        "at-once");
                Stream<Path> files = Stream.of(fork.exit().succeeded())
                        .flatMap(exit ->
                                Arrays.stream(directory.toFile().listFiles()).map(File::toPath))) {
            Path file = files.findFirst().orElseThrow();
            assertThat(file.getFileName().toString())
                    .matches("app-" + fork.pid() + "-\\d{4}-\\d\\d-\\d\\d_\\d\\d-\\d\\d-\\d\\d\\.tenure");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(Fork.tenure(directory, "explain", file).succeeded().out())
                    .startsWith("No collection ran");
        }
    }

    @Test
    void afterAKillWhatWasFlushedOpensAndIsMarked() {
        Path file = directory.resolve("killed.tenure");
        try (Fork fork = Fork.start(
                directory,
                Jdk.current().java(),
                Recorded.agent("out=" + file),
                "-Xmx64m",
                "-cp",
                Built.PROGRAMS,
                ENDING,
                "never")) {
            fork.awaitOutput("running");
            await().atMost(Fork.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> RecordedRun.read(file).history().count() >= 5);
        }
        JsonNode json = Fork.tenure(directory, "explain", file, "--json").json();

        assertThat(json.get("cutShort").asBoolean()).isTrue();
        assertThat(json.at("/measured/youngCollections").asInt()).isGreaterThanOrEqualTo(5);
        assertThat(json.get("notes").toString()).contains("cut short");
    }

    @Test
    void afterAnOutOfMemoryErrorItOpensAndIsMarked() {
        Recorded recorded =
                Recorded.run(Jdk.current(), directory, "-XX:+UseSerialGC", "-Xmx96m", ENDING, "out-of-memory");
        Explanation explanation = recorded.explanation();

        assertThat(recorded.exit().code()).isOne();
        assertThat(recorded.exit().err()).contains("java.lang.OutOfMemoryError");
        assertThat(explanation.coverage().cutShort()).isTrue();
        assertThat(explanation.sites().total().allocated().bytes()).isPositive();
    }

    /** The pipe is opened for reading, and never read. */
    @Test
    void aDiskThatStallsHoldsUpNeitherTheApplicationNorItsExit() throws IOException {
        Fork.run(directory, "mkfifo", "stalled").succeeded();
        try (RandomAccessFile unread =
                new RandomAccessFile(directory.resolve("stalled").toFile(), "rw")) {
            unread.write(0);
            Exit exit =
                    runWith("out=stalled,overwrite,interval=1k,rate=100000", "-Xmx128m", Generations.class.getName());
            assertThat(exit.succeeded().out()).isEqualToIgnoringNewLines("20000");
        }
    }

    @Test
    void aDeletedFileGoesUnnoticed() throws IOException {
        try (Fork fork = Fork.start(
                directory, Jdk.current().java(), Recorded.agent("out=gone"), "-cp", Built.PROGRAMS, ENDING, "never")) {
            fork.awaitOutput("running");
            Files.delete(directory.resolve("gone"));
            fork.process().destroy();
            assertThat(fork.exit().out()).contains("hook ran");
            assertThat(fork.err()).isEmpty();
        }
    }

    @Test
    void anApplicationThatFillsTheHeapAndRecoversRunsOn() {
        Exit exit = runWith("out=full", "-XX:+UseSerialGC", "-Xmx48m", ENDING, "recover")
                .succeeded();

        assertThat(exit.out()).isEqualToIgnoringNewLines("recovered 5 times");
        assertThat(exit.err().lines())
                .allMatch(line -> line.startsWith("tenure: "))
                .hasSizeLessThan(2);
        assertThat(RecordedRun.read(directory.resolve("full")).history().count())
                .isPositive();
    }

    @Exhaustive
    @Test
    void killedAtAHundredMomentsItAlwaysOpens() throws InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 100; i++) {
            Path file = directory.resolve(i + ".tenure");
            try (Fork fork = Fork.start(
                    directory,
                    Jdk.current().java(),
                    Recorded.agent("out=" + file),
                    "-Xmx64m",
                    "-cp",
                    Built.PROGRAMS,
                    ENDING,
                    "never")) {
                assertThat(fork.awaitOutput("running").process().waitFor(random.nextInt(1_200), TimeUnit.MILLISECONDS))
                        .isFalse();
            }
            assertThat(Explanation.of(RecordedRun.read(file)).coverage().cutShort())
                    .isTrue();
        }
    }

    @Test
    void underATightCapOnMetaspaceItStaysOut() {
        Exit exit =
                runWith("out=a", "-XX:MaxMetaspaceSize=8m", ENDING, "at-once").succeeded();

        assertThat(exit.out()).isEqualToIgnoringNewLines("ran");
        assertThat(exit.err()).hasLineCount(1).contains("MaxMetaspaceSize=8m", "runs unrecorded");
    }

    @Test
    void aSecurityManagerThatTheApplicationInstallsDoesNotStopIt() {
        assumeTrue(Jdk.current().feature() < 24);
        Exit exit = runWith("out=guarded", "-Djava.security.manager=allow", "-Xmx128m", ENDING, "guarded")
                .succeeded();
        Explanation explanation = Explanation.of(RecordedRun.read(directory.resolve("guarded")));

        assertThat(exit.err().lines()).allMatch(line -> line.startsWith("WARNING: "));
        assertThat(explanation.coverage().cutShort()).isFalse();
        assertThat(explanation.lines().get(0).caller().method()).isEqualTo("cached");
    }

    private Exit runWith(String options, Object... program) {
        return Fork.run(
                directory, Jdk.current().java(), Recorded.agent(options), "-cp", Built.PROGRAMS, List.of(program));
    }
}
