package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.Recording;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Generations;
import dev.tenure.programs.agent.Idling;
import dev.tenure.programs.share.Troubled;
import dev.tenure.recording.event.Collection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pauses of a recording, held against the GC log of the same run. */
class CollectionsIT {
    private static final String JDKS = "dev.tenure.harness.Jdk#recordable";

    @TempDir
    Path directory;

    private static List<MatchResult> logged(Path log, String pause) throws IOException {
        return Pattern.compile("(?m)Pause (" + pause + ").* ([\\d.]+)ms$")
                .matcher(Files.readString(log))
                .results()
                .toList();
    }

    private static double millis(List<MatchResult> pauses) {
        return pauses.stream()
                .mapToDouble(pause -> Double.parseDouble(pause.group(2)))
                .sum();
    }

    /** The counters' clock runs a little inside the log's, and on a busy machine a thread may be stopped between them. */
    @ParameterizedTest
    @MethodSource(JDKS)
    void zgcsPausesAreKnownToTheMicrosecond(Jdk jdk) throws IOException {
        Path log = directory.resolve("phases.log");
        Recorded recorded = Recorded.run(
                        jdk,
                        directory,
                        "-XX:+UseZGC",
                        "-Xmx256m",
                        "-Xlog:gc+phases:" + log,
                        Generations.class.getName())
                .quietly();
        List<Collection> pauses = Recording.read(recorded.file()).collections().stream()
                .filter(pause -> pause.kind() == Collection.Kind.CONCURRENT_PAUSE)
                .toList();

        // The last cycle may go on after the recording.
        List<MatchResult> logged = logged(log, "Mark|Relocate");
        assertThat(pauses).hasSizeBetween(Math.max(3, logged.size() - 6), logged.size());
        assertThat(pauses)
                .filteredOn(pause -> pause.micros() > 0 && pause.micros() < 1_000)
                .hasSizeGreaterThan(pauses.size() / 2);
        assertThat(pauses.stream().mapToLong(Collection::micros).sum() / 1e3).isLessThan(millis(logged) + 1);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aCensusUnderG1IsAMarkingThatShowsDeathsInOld(Jdk jdk) throws IOException {
        // In this heap G1 would begin no marking by itself.
        Recorded recorded = Recorded.withOptions(
                        ",census=200m",
                        jdk,
                        directory,
                        List.of(
                                "-XX:+UseG1GC",
                                "-XX:InitialHeapSize=600m",
                                "-XX:MinHeapSize=32m",
                                "-Xmx600m",
                                "-Xmn20m",
                                "-XX:+DisableExplicitGC"),
                        Idling.class.getName(),
                        directory.resolve("gc.log"))
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());
        SampleTable samples = run.recording().samples();
        List<Collection> remarks = run.recording().collections().stream()
                .filter(pause -> pause.cause().equals(Collection.REMARK))
                .toList();

        assertThat(recorded.exit().out()).isEqualToIgnoringNewLines("G1PeriodicGCInterval 0");
        assertThat(recorded.gc().full()).isZero();
        assertThat(IntStream.rangeClosed(1, run.history().count()).filter(run.history()::isCensus))
                .isNotEmpty();
        assertThat(remarks).isNotEmpty();
        assertThat(Files.readString(recorded.log()))
                .as("the heap keeps its size")
                .containsPattern("Pause Cleanup \\d+M->\\d+M\\(600M\\)");
        assertThat(remarks.get(0).micros() / 1e3)
                .isPositive()
                .isLessThan(millis(logged(recorded.log(), "Remark").subList(0, 1)) + 1);
        assertThat(Arrays.stream(Recorded.samplesUnder(run, "dropped")).filter(sample -> samples.route(sample) != null))
                .isNotEmpty()
                .allMatch(sample -> samples.deadBy(sample) != SampleTable.NEVER);
        assertThat(Recorded.samplesUnder(run, "kept")).isNotEmpty();
        assertThat(Arrays.stream(Recorded.samplesUnder(run, "kept")))
                .allMatch(sample -> samples.deadBy(sample) == SampleTable.NEVER);
    }

    /** Its counters include the concurrent phases, which take far longer with so much alive. */
    @ParameterizedTest
    @MethodSource(JDKS)
    void shenandoahsConcurrentPhasesAreNoPauses(Jdk jdk) throws IOException {
        Recorded recorded = Recorded.run(
                        jdk, directory, "-XX:+UseShenandoahGC", "-Xmx128m", Troubled.class.getName(), "crowded")
                .quietly();
        List<MatchResult> logged = Pattern.compile("\\) Pause [A-Z].* ([\\d.]+)ms")
                .matcher(Files.readString(recorded.log()))
                .results()
                .toList();
        double loggedMillis = logged.stream()
                .mapToDouble(pause -> Double.parseDouble(pause.group(1)))
                .sum();

        // Each reading may round up to a millisecond, and the MXBean also counts the time to stop the threads.
        assertThat(recorded.explanation().collections().pauses().count())
                .isBetween(logged.size() / 2L, logged.size() + 4L);
        assertThat(recorded.explanation().measured().pauseMillis()).isLessThan(2 * loggedMillis + 5 * logged.size());
    }

    /** An eden this small is collected every millisecond or so, far more often than the agent's own thread can look. */
    @Test
    void aProgramThatCollectsWithoutRestStillHasItsPromotionMeasured() {
        Recorded recorded = Recorded.run(
                        Jdk.current(),
                        directory,
                        List.of("-XX:+UseSerialGC", "-Xms300m", "-Xmx300m", "-Xmn5m"),
                        Generations.class.getName(),
                        "until-collected")
                .quietly();
        RecordedRun run = RecordedRun.read(recorded.file());

        assertThat(recorded.gc().young()).isGreaterThan(130);
        assertThat(run.history().missing()).isLessThan(run.history().count() / 5);
        assertThat(Recorded.under(run, "cached").promoted().bytes()).isCloseTo(200_000_000, withinPercentage(25));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void residentMemoryHoldsAHeapThatWasTouched() {
        Recorded recorded = Recorded.run(
                        Jdk.current(),
                        directory,
                        "-Xms500m",
                        "-Xmx500m",
                        "-XX:+AlwaysPreTouch",
                        Generations.class.getName())
                .quietly();

        assertThat(Recording.read(recorded.file()).usages())
                .allSatisfy(usage -> assertThat(usage.residentBytes() >> 20).isCloseTo(600, within(100L)));
    }
}
