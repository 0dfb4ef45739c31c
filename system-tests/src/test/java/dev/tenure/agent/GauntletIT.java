package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.run.Recording;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exhaustive;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Gauntlet;
import dev.tenure.programs.agent.SelfContained;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Java code runs inside the JVM's allocation path. With every allocation sampled, nothing may crash or change. */
@EnabledOnOs(OS.LINUX)
class GauntletIT {
    private static final List<String> COLLECTORS = List.of("Serial", "Parallel", "G1", "Z", "Shenandoah");

    /** Worked out from the program: the sum of 3i below 59,999, and of the lengths below 1,000. */
    private static final List<String> RESULTS = List.of(
            "overflows 20",
            "deoptimised " + (3L * 59_998 * 59_999 / 2 + 5 + 2 * 59_999),
            "thrown 3000",
            "loaded 200",
            "native threads 50",
            "threads 499500",
            "exhausted 3");

    @TempDir
    Path directory;

    static Stream<Arguments> everyCollector() {
        return Jdk.recordable().stream().flatMap(jdk -> COLLECTORS.stream().map(name -> Arguments.of(jdk, name)));
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void onceUnderG1(Jdk jdk) throws IOException {
        launch(jdk, "G1", 1);
    }

    @Exhaustive
    @ParameterizedTest
    @MethodSource("everyCollector")
    void fromTheLaunch(Jdk jdk, String collector) throws IOException {
        launch(jdk, collector, 3);
    }

    @Exhaustive
    @ParameterizedTest
    @MethodSource("everyCollector")
    void attachingAndDetachingAllTheWhile(Jdk jdk, String collector) throws IOException {
        try (Fork target =
                Fork.start(directory, jdk.java(), program(collector, 0)).awaitOutput("threads 499500")) {
            for (int i = 0; i < 4; i++) {
                Path file = directory.resolve(i + ".tenure");
                Fork.tenure(
                                directory,
                                List.of("record", target.pid(), "--duration", "300ms", "--allow-full-gc", "-o", file),
                                List.of("--interval", 1, "--rate", 1_000_000))
                        .succeeded();
                assertThat(Recording.read(file).end()).isNotNull();
            }
            target.process().getOutputStream().close();
            assertUnchanged(target.exit());
        }
    }

    /** A class whose initialiser overflowed the application's stack would stay unusable, and end the recording. */
    @ParameterizedTest
    @MethodSource("everyCollector")
    void theSamplerLoadsAndInitialisesNoClassOnTheApplicationsThread(Jdk jdk, String collector) throws IOException {
        String log = "-Xlog:class+load,class+init:file=classes.log:tid:filecount=0";
        Recorded.run(jdk, directory, "-XX:+Use" + collector + "GC", "-Xmx96m", log, SelfContained.class.getName())
                .quietly();

        List<String> lines = Files.readAllLines(directory.resolve("classes.log"));
        String begin = lines.stream()
                .filter(line -> line.contains("SelfContained$Begin'"))
                .findFirst()
                .orElseThrow();
        String thread = begin.substring(0, begin.indexOf(']') + 1);
        assertThat(lines.stream()
                        .dropWhile(line -> !line.equals(begin))
                        .takeWhile(line -> !line.contains("SelfContained$End"))
                        .filter(line -> line.startsWith(thread) && !line.contains("(no method)")))
                .isEmpty();
    }

    private void launch(Jdk jdk, String collector, int rounds) throws IOException {
        String agent = Recorded.agent("out=run.tenure,interval=1,rate=1000000");

        assertUnchanged(Fork.run(directory, jdk.java(), agent, program(collector, rounds)));

        Recording recording = Recording.read(directory.resolve("run.tenure"));
        assertThat(recording.seesEliminated()).isFalse();
        assertThat(recording.samples().count()).isGreaterThan(3_000);
    }

    private void assertUnchanged(Exit exit) {
        assertThat(exit.succeeded().out().lines().distinct()).containsExactlyElementsOf(RESULTS);
        assertThat(exit.err().lines())
                .allMatch(line -> line.startsWith("WARNING: ") || line.contains("stopped (the heap is full)"));
    }

    /** The program has jffi too, as many have, which must not meet the agent's. */
    private static List<Object> program(String collector, int rounds) {
        String jffi = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.contains("jffi"))
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                "-XX:+Use" + collector + "GC",
                "-Xmx96m",
                "-Xbatch",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Built.PROGRAMS + File.pathSeparator + jffi,
                Gauntlet.class.getName(),
                rounds);
    }
}
